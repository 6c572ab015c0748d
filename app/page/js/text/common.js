export const es = {
  sides: {
    us: "Nosotros",
    them: "Ellos",
    south: "Sur",
    east: "Este",
    north: "Norte",
    west: "Oeste",
  },
  nav: { new: "Nueva", camera: "Cámara", history: "Historial", invite: "Invitar", settings: "Ajustes" },
  yes: "Sí",
  no: "No",
  close: "Cerrar",
  help: "Ayuda",
  done: "Listo",
  save: "Guardar",
  advanced: "Avanzado",
  tryAgain: "Probar otra vez",
};

export const en = {
  sides: {
    us: "Us",
    them: "Them",
    south: "South",
    east: "East",
    north: "North",
    west: "West",
  },
  nav: { new: "New", camera: "Camera", history: "History", invite: "Invite", settings: "Settings" },
  yes: "Yes",
  no: "No",
  close: "Close",
  help: "Help",
  done: "Done",
  save: "Save",
  advanced: "Advanced",
  tryAgain: "Try again",
};
