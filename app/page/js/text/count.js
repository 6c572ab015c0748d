export const count = (number, one, many) => `${number} ${number === 1 ? one : many}`;
