export const es = {
  invite: "Invitar a la mesa",
  toScore: "Para anotar",
  toScoreHint: "Escanéalo con un teléfono conectado al mismo wifi. Lleva la clave de la mesa.",
  toWatch: "Solo mirar",
  toWatchHint: "Para el televisor o los mirones. No deja anotar ni ver fotos.",
  qrCode: (title) => `Código QR: ${title}`,
  openTv: "Abrir la vista de televisor",
  renewKey: "Cambiar la clave",
  renewKeyHint: "Los demás teléfonos tendrán que escanear el código nuevo.",
  keyRenewed: "La mesa tiene clave nueva.",
  notReachable: "Otros aparatos no llegan a esta mesa: no hay red, o Tranque solo escucha en esta máquina.",
  join: "Unirse a la mesa",
  joinHint:
    "Para anotar, escanea el código QR de la mesa con la cámara. Está en «Invitar», en cualquier teléfono que ya anote.",
  oldKey: "Esa clave no es la de esta mesa. Puede que la hayan cambiado.",
  tableKey: "O escribe la clave (el final del enlace)",
};

export const en = {
  invite: "Invite to the table",
  toScore: "To keep score",
  toScoreHint: "Scan it with a phone on the same Wi-Fi. It carries the table key.",
  toWatch: "Just watch",
  toWatchHint: "For the television or onlookers. It cannot write or see photos.",
  qrCode: (title) => `QR code: ${title}`,
  openTv: "Open the television view",
  renewKey: "Renew the key",
  renewKeyHint: "Every other phone will have to scan the new code.",
  keyRenewed: "The table has a new key.",
  notReachable:
    "Other devices cannot reach this table: there is no network, or Tranque listens on this machine only.",
  join: "Join the table",
  joinHint:
    "To keep score, scan the table's QR code with the camera. It is under “Invite” on any phone that has joined.",
  oldKey: "That is not this table's key. It may have been renewed.",
  tableKey: "Or type the key (the end of the link)",
};
