export const es = {
  manyCameras: "Muchas cámaras",
  rehearsalHint: "Un ensayo de menos de un minuto dice cuántas cámaras aguanta esta computadora.",
  rehearse: "Hacer un ensayo",
  rehearsing: "Ensayando…",
  carries: (count) =>
    count === 0
      ? "Ahora esta computadora no llega a seguir una cámara a tiempo. Cierra otros programas y enchúfala."
      : `Esta computadora aguanta ${count === 1 ? "una cámara" : `unas ${count} cámaras`}.`,
  camerasNeed: (megabits, each, gigabytes) =>
    `Eso pide ${megabits} Mbit/s del wifi (${each} por cámara) y ${gigabytes} GB de memoria.`,
  thisComputer: "esta computadora",
  noTablesYet: "Sin mesas",
  workerIsLate: "Va con retraso.",
  addLaptop: "Sumar otra computadora",
  onTheOtherLaptop: "En la otra computadora, con este mismo Tranque y en la misma red, ejecuta:",
  keepTheCode: "No lo compartas: con él se ven las fichas de todos y se controla esta computadora.",
  copyCommand: "Copiar",
  endLaptops: "Anular el código",
  endLaptopsHint: "Las otras computadoras se desconectan, y sus mesas vuelven a esta.",
};

export const en = {
  manyCameras: "Many cameras",
  rehearsalHint: "A rehearsal of under a minute says how many cameras this computer will carry.",
  rehearse: "Run a rehearsal",
  rehearsing: "Rehearsing…",
  carries: (count) =>
    count === 0
      ? "As it is now, this computer cannot keep up with a camera. Close other programs, and plug it in."
      : `This computer will carry ${count === 1 ? "one camera" : `about ${count} cameras`}.`,
  camerasNeed: (megabits, each, gigabytes) =>
    `That takes ${megabits} Mbit/s of the Wi-Fi (${each} for each camera) and ${gigabytes} GB of memory.`,
  thisComputer: "this computer",
  noTablesYet: "No tables",
  workerIsLate: "It is running late.",
  addLaptop: "Add another laptop",
  onTheOtherLaptop: "On the other laptop, with this same Tranque and on the same network, run:",
  keepTheCode: "Keep it to yourself: it shows everybody's tiles, and gives control of this computer.",
  copyCommand: "Copy",
  endLaptops: "End the code",
  endLaptopsHint: "The other laptops are disconnected, and their tables come back to this one.",
};
