export const es = {
  invite: "Invitar a la mesa",
  toScore: "Para anotar",
  toScoreHint:
    "Escanéalo con un teléfono conectado al mismo wifi. Sirve para anotar en esta mesa, y nada más.",
  toWatch: "Solo mirar",
  toWatchHint: "Para el televisor o los mirones. No deja anotar ni ver fotos.",
  qrCode: (title) => `Código QR: ${title}`,
  openTv: "Abrir la vista de televisor",
  renewKey: "Cambiar la clave",
  renewKeyHint: "Los teléfonos de esta mesa y su cámara tendrán que escanear otra vez.",
  keyRenewed: "La mesa tiene clave nueva.",
  notReachable: "Otros aparatos no llegan a esta mesa: no hay red, o Tranque solo escucha en esta máquina.",
  forTheOwner: "Para el dueño",
  forTheOwnerHint:
    "Su código lo permite todo: mesas, club, torneos y copias. Dáselo solo a quien organiza o a un juez.",
  showOwnersCode: "Ver el código del dueño",
  ownersCode: "Código del dueño",
  ownersCodeHint:
    "No lo dejes a la vista. El navegador avisará una vez del certificado, que es de esta máquina: elige continuar.",
  ownerNeedsHttps: "Este código necesita https, que está apagado. Inicia Tranque con otro --https-port.",
  renewOwnersKey: "Cambiar el código del dueño",
  renewOwnersKeyHint:
    "Los demás aparatos que lo tengan, y las cámaras que pusieron, tendrán que escanear otra vez.",
  tellTheOwner: "Avisa al dueño.",
  endCameraLinks: "Quitar el teléfono que filma",
  endCameraLinksHint: "Su enlace deja de valer. Para volver a filmar habrá que escanear un código nuevo.",
  join: "Unirse a la mesa",
  joinHint:
    "Para anotar, escanea el código QR de la mesa con la cámara. Está en «Invitar», en cualquier teléfono que ya anote.",
  oldKey: "Esa clave no es la de esta mesa. Puede que la hayan cambiado.",
  tableKey: "O escribe la clave (el final del enlace)",
};

export const en = {
  invite: "Invite to the table",
  toScore: "To keep score",
  toScoreHint: "Scan it with a phone on the same Wi-Fi. It keeps score at this table, and nothing more.",
  toWatch: "Just watch",
  toWatchHint: "For the television or onlookers. It cannot write or see photos.",
  qrCode: (title) => `QR code: ${title}`,
  openTv: "Open the television view",
  renewKey: "Renew the key",
  renewKeyHint: "This table's phones and its camera will have to scan again.",
  keyRenewed: "The table has a new key.",
  notReachable:
    "Other devices cannot reach this table: there is no network, or Tranque listens on this machine only.",
  forTheOwner: "For the owner",
  forTheOwnerHint:
    "Their code allows everything: tables, the club, tournaments and backups. Give it only to an organiser or a judge.",
  showOwnersCode: "Show the owner's code",
  ownersCode: "The owner's code",
  ownersCodeHint:
    "Do not leave it in view. The browser will warn once about the certificate, which is this machine's own: choose to go on.",
  ownerNeedsHttps: "This code needs https, which is off. Start Tranque with another --https-port.",
  renewOwnersKey: "Renew the owner's code",
  renewOwnersKeyHint:
    "Every other device that has it, and the cameras that they set up, will have to scan again.",
  tellTheOwner: "Tell the owner.",
  endCameraLinks: "Remove the phone that films",
  endCameraLinksHint: "Its link stops working. To film again it has to scan a new code.",
  join: "Join the table",
  joinHint:
    "To keep score, scan the table's QR code with the camera. It is under “Invite” on any phone that has joined.",
  oldKey: "That is not this table's key. It may have been renewed.",
  tableKey: "Or type the key (the end of the link)",
};
