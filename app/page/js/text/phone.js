// The browsers' own words are in `warningSteps`. HOST stands for the server's address.
export const es = {
  warningAhead: "El navegador va a mostrar un aviso",
  whyAWarning:
    "Es normal, y pasa porque Tranque está en tu red y no en internet. Las imágenes no salen de ella.",
  tapThis: (words) => `Toca «${words}»`,
  warningSteps: {
    android: {
      first: {
        title: "La conexión no es privada",
        other: "Volver a un sitio seguro",
        tap: "Configuración avanzada",
      },
      second: {
        title: "La conexión no es privada",
        other: "Ocultar configuración avanzada",
        tap: "Continuar a HOST (no seguro)",
      },
    },
    ios: {
      first: { title: "Esta conexión no es privada", other: "Regresar", tap: "Mostrar detalles" },
      second: { title: "Esta conexión no es privada", tap: "visitar este sitio web" },
      third: { title: "¿Visitar este sitio web?", other: "Cancelar", tap: "Visitar sitio web" },
    },
  },
  thenAllow: "Las palabras pueden variar un poco. Después, permite que use la cámara.",
  openTheCamera: "Entendido, continuar",
  noHttps: "Un teléfono solo puede filmar por https, y este Tranque se inició sin https.",
  standItHigh: "Ponlo en alto, de lado y enchufado, con toda la mesa a la vista",
  looking: "Revisando la imagen…",
  noPictureYet: "La cámara no da imagen.",
  placeWillDo: (width) => `Este sitio sirve: las fichas miden ${width} px.`,
  keepTheSeats: "Dejar los asientos como estaban",
  anotherLens: "Usar otro lente",
  lensInUse: (number, count) => `Lente ${number} de ${count}. El 1 es el principal, y suele ser el mejor.`,
  nextLens: "Probar el siguiente",
  newViewHere: "La cámara se movió. No anota hasta que confirmen los asientos.",
  tooSlow:
    "Este teléfono no da abasto y puede perder jugadas. Quita el ahorro de batería, o deja que se enfríe.",
  blurredInPlay: "Hay una mano en juego, así que aquí se ve borroso. La cámara ve bien.",
  orChooseASide: "O elige su lado de la imagen",
  placed: "Listo",
  placedAsBefore: "Listo: así nos sentamos",
  placeAgain: "Ajustar la cámara",
  cameraOfTable: (number) => `Cámara de la mesa ${number}`,
  filming: "Mirando la mesa",
  notFilming: "No está enviando",
  keepingFrames:
    "Sin conexión. Guarda lo último que ve, y lo enviará al volver. Si la computadora cambió de dirección, escanea otra vez el código de la cámara.",
  replaced: "Ahora la cámara de esta mesa es otro teléfono.",
  useThisAgain: "Volver a usar este",
  plugMeIn: "Queda poca batería. Enchufa este teléfono.",
  mayDoze: "La pantalla puede apagarse. Tócala una vez; si este aviso sigue, quita el bloqueo automático.",
  lensProblems: {
    denied: "Falta el permiso de la cámara. Permítelo en los ajustes del sitio, junto a la dirección.",
    missing: "Este dispositivo no tiene cámara.",
    busy: "Otra aplicación o una llamada está usando la cámara. Se sigue intentando.",
    paused: "El teléfono pausó la cámara. Suele volver sola al terminar la llamada.",
    frozen: "La imagen se congeló. Se está abriendo la cámara otra vez.",
  },
};

export const en = {
  warningAhead: "Your browser will show a warning",
  whyAWarning:
    "That is expected, as Tranque is on your own network and not on the internet. No picture leaves it.",
  tapThis: (words) => `Tap “${words}”`,
  warningSteps: {
    android: {
      first: { title: "Your connection is not private", other: "Back to safety", tap: "Advanced" },
      second: {
        title: "Your connection is not private",
        other: "Hide advanced",
        tap: "Proceed to HOST (unsafe)",
      },
    },
    ios: {
      first: { title: "This Connection Is Not Private", other: "Go Back", tap: "Show Details" },
      second: { title: "This Connection Is Not Private", tap: "visit this website" },
      third: { title: "Visit this website?", other: "Cancel", tap: "Visit Website" },
    },
  },
  thenAllow: "The words may differ a little. After that, allow it to use the camera.",
  openTheCamera: "Got it, continue",
  noHttps: "A phone can film only over https, and this Tranque was started without it.",
  standItHigh: "Stand it high, on its side and plugged in, with the whole table in view",
  looking: "Checking the picture…",
  noPictureYet: "The camera gives no picture.",
  placeWillDo: (width) => `This place will do: tiles are ${width} px wide.`,
  keepTheSeats: "Keep the seats as they were",
  anotherLens: "Use another lens",
  lensInUse: (number, count) =>
    `Lens ${number} of ${count}. The first is the main one, and usually the best.`,
  nextLens: "Try the next one",
  newViewHere: "This is a new view. Results wait until the seats are confirmed.",
  tooSlow: "This phone cannot keep up, and may miss moves. Turn battery saving off, or let it cool.",
  blurredInPlay: "A hand is in play, so it is blurred here. The camera sees it sharp.",
  orChooseASide: "Or choose their side of the picture",
  placed: "Done",
  placedAsBefore: "Done: that is how we sit",
  placeAgain: "Adjust the camera",
  cameraOfTable: (number) => `Camera of table ${number}`,
  filming: "Watching the table",
  notFilming: "Not sending",
  keepingFrames:
    "No connection. It keeps the last of what it sees, and will send it later. If the computer's address has changed, scan the camera's code again.",
  replaced: "Another phone is now this table's camera.",
  useThisAgain: "Use this one again",
  plugMeIn: "The battery is low. Plug this phone in.",
  mayDoze: "The screen may switch off. Tap it once; if this notice stays, turn auto-lock off.",
  lensProblems: {
    denied: "It may not use the camera. Allow that in the site's settings, beside the address.",
    missing: "This device has no camera.",
    busy: "Another app or a call is using the camera. It keeps trying.",
    paused: "The phone has paused the camera. It usually comes back when the call ends.",
    frozen: "The picture has frozen. The camera is being opened again.",
  },
};
