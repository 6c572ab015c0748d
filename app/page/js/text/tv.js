export const es = {
  fullScreen: "Pantalla completa",
  keepScore: "Anotar",
  noMatchYet: "Esperando la primera partida",
};

export const en = {
  fullScreen: "Full screen",
  keepScore: "Keep score",
  noMatchYet: "Waiting for the first match",
};
