import { count } from "./count.js";

export const es = {
  addressMayHaveChanged: "¿Cambió de dirección la computadora? No cierres esta página.",
  newAddress: "Dirección nueva",
  newAddressHint:
    "Revisa que sigas en el mismo wifi. Si la computadora de Tranque avisa de una dirección nueva, escríbela aquí: lo que falta por enviar se va contigo.",
  addressOnTheComputer: "La dirección que muestra la computadora",
  goThere: "Ir a esa dirección",
  notAnAddress: "Eso no es una dirección. Se parece a 192.168.1.35:8000.",
  sameAddress: "Esa es la dirección de antes. Escribe la nueva.",
  addressChanged: (host) => `Tranque cambió de dirección. Ahora es ${host}.`,
  whatToDo: "Qué hacer",
  afterAChange: [
    "Los teléfonos y televisores que tienen la página abierta intentan llegar solos. Si uno sigue sin conexión, toca «Revisar» en su aviso y escribe esta dirección.",
    "Los códigos QR de antes ya no sirven, tampoco los impresos. Un teléfono que hace de cámara tiene que escanear su código otra vez.",
  ],
  seeNewCodes: "Ver los códigos nuevos",
  closedWithUnsent: "Un teléfono cerró la página con apuntes sin enviar",
  closedWithUnsentHint: "Escanea con él el código de la dirección que usaba. Si no abre, anótalos otra vez.",
  allAreBack: "Ya están todos",
  lookAtTheOldTab:
    "Tranque cambió de dirección. Si dejaste apuntes sin enviar, vuelve a la pestaña de antes.",
  followedTheAddress: "Tranque cambió de dirección. Ya estás en la nueva.",
  broughtAlong: (many, labels) =>
    `Tranque cambió de dirección. Traes ${count(many, "apunte", "apuntes")} sin enviar: ${labels}.`,
  scanToSend: "Escanea el código de la mesa para enviar.",
  sendThem: "Enviar",
};

export const en = {
  addressMayHaveChanged: "Has the computer's address changed? Keep this page open.",
  newAddress: "New address",
  newAddressHint:
    "Check that you are still on the same Wi-Fi. If Tranque's computer tells of a new address, type it here: what is not sent yet goes with you.",
  addressOnTheComputer: "The address that the computer shows",
  goThere: "Go to that address",
  notAnAddress: "That is not an address. One looks like 192.168.1.35:8000.",
  sameAddress: "That is the old address. Type the new one.",
  addressChanged: (host) => `Tranque's address has changed. It is now ${host}.`,
  whatToDo: "What to do",
  afterAChange: [
    "Phones and televisions that have the page open try to follow by themselves. If one stays offline, tap “Check” in its notice and type this address.",
    "The earlier QR codes no longer work, printed ones included. A phone that is a camera has to scan its code again.",
  ],
  seeNewCodes: "See the new codes",
  closedWithUnsent: "A phone closed the page with entries not sent",
  closedWithUnsentHint: "Scan the code of the address that it used. If that does not open, enter them again.",
  allAreBack: "Everyone is back",
  lookAtTheOldTab: "Tranque's address has changed. If you left entries unsent, go back to the earlier tab.",
  followedTheAddress: "Tranque's address has changed. You are at the new one.",
  broughtAlong: (many, labels) =>
    `Tranque's address has changed. You bring ${count(many, "entry", "entries")} not sent yet: ${labels}.`,
  scanToSend: "Scan the table's code to send.",
  sendThem: "Send",
};
