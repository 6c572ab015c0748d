// Matches won, by pair or by player.
import { figures } from "../core/figures.js";
import { t } from "../core/language.js";

export const rowName = (row) =>
  row.number ? t("playerNumber", row.number) : row.side ? t("sides")[row.side] : row.name;

const cellsOf = (row) => [rowName(row), row.won, row.played, row.shutouts];

export const winsTable = (heading, rows, shown = 8) =>
  rows.length > 0 && figures([heading, ...t("winsColumns")], rows.map(cellsOf), shown);
