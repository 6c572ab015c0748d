// The night's results and the standings, as lines for a picture and as text for a chat.
import { language, t } from "../core/language.js";
import { withMinus } from "../match/sides.js";

const MOST_ROWS = 40;

// Each row is what stands on the left, and what on the right.
/**
 * @param {Schemas["LastNight"]} night
 * @param {Schemas["Ranking"]} ranking
 */
export function report(night, ranking, periodName) {
  const record = (one) => `${one.won}-${one.played - one.won}`;
  const byWins = [...night.players].sort((a, b) => b.won - a.won || a.played - b.played);
  const result = ({ sides, points, shutout, winners }) => {
    const named = sides.map((names) => names.join(" / ") || "?");
    return [
      t("beat", named.slice(0, winners).join(" / "), named.slice(winners).join(", ")),
      points.map(withMinus).join("-") + (shutout ? ` ${t("tags").pollona}` : ""),
    ];
  };
  const sections = [
    { title: t("wonAndLost"), rows: byWins.map((one) => [one.name, record(one)]), columns: 2 },
    { title: t("matches"), rows: night.results.map(result), columns: 1 },
    {
      title: `${t("clubNav").ranking}: ${periodName}`,
      rows: ranking.players
        .filter((one) => !one.provisional)
        .map((one) => [`${one.rank}. ${one.name}`, `${one.rating} (${record(one)})`]),
      columns: 2,
    },
  ];
  const cut = ({ title, rows, columns }) => ({
    title,
    columns,
    rows: rows.slice(0, MOST_ROWS),
    more: rows.length > MOST_ROWS ? t("andMore", rows.length - MOST_ROWS) : "",
  });
  return {
    title: t("clubNight"),
    date: new Date(night.date).toLocaleDateString(language, { dateStyle: "full" }),
    sections: sections.filter(({ rows }) => rows.length).map(cut),
  };
}

/** @param {ReturnType<typeof report>} report */
export function asText({ title, date, sections }) {
  const section = ({ title, rows, more }) => [title, ...rows.map((row) => row.join(": ")), more];
  return [[title, date], ...sections.map(section)]
    .map((lines) => lines.filter(Boolean).join("\n"))
    .join("\n\n");
}
