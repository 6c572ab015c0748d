// The roster: add, rename, merge and unmerge players.
import { call, get, post, reporting } from "../core/api.js";
import { button, field, h, redraw, warning } from "../core/dom.js";
import { t } from "../core/language.js";
import { ask } from "../core/sheet.js";
import { nameInput } from "../match/names-form.js";
import { openForm } from "../tournament/forms.js";
import { choosePlayer, playerPicker } from "./arrivals.js";
import { showOwnCode } from "./codes.js";

export async function rosterScreen() {
  const page = h("div", { class: "page stack" });

  async function merge(players, kept) {
    for (const { id } of players) draw(await post(`/api/players/${id}/merge`, { into: kept.id }));
  }

  const mergeGroup = reporting(async (players) => {
    const options = players.map((one) => ({ label: one.name, value: one }));
    const kept = await ask(t("whichName"), options, { hint: t("mergeHint") });
    if (kept) await merge(players, kept);
  });

  function rename({ id, name }) {
    const input = nameInput({ value: name, required: true });
    openForm(t("renamePlayer"), field(t("player"), input), t("save"), async () =>
      draw(await call("PATCH", `/api/players/${id}`, { name: input.value })),
    );
  }

  async function mergeWithAnother(player) {
    const other = await choosePlayer(t("samePersonAs", player.name), { except: player.id, mayAdd: false });
    if (other) await mergeGroup([player, other]);
  }

  /** @param {Schemas["MemberView"]} player */
  async function open(player) {
    const remove = (path) => async () => draw(await call("DELETE", `/api/players/${path}`));
    const options = [
      player.matches > 0 && [t("seePlayer"), () => (location.hash = `#/player/${player.id}`)],
      [t("renamePlayer"), () => rename(player)],
      [t("mergeWith"), () => mergeWithAnother(player)],
      ...player.merged.map((one) => [t("unmerge", one.name), remove(`${one.id}/merge`)]),
      [t("ownCodeOf", player.name), () => showOwnCode(player)],
      !player.matches && [t("removePlayer"), remove(player.id)],
    ];
    const choices = options.filter(Boolean).map(([label, value]) => ({ label, value }));
    await (
      await ask(player.name, choices, { layout: "menu", hint: t("matchCount", player.matches) })
    )?.();
  }

  async function add({ name }) {
    await post("/api/players", { name });
    draw(await get("/api/players"));
  }

  /** @param {Schemas["RosterView"]} roster */
  function draw({ players, alike }) {
    const suggestion = (ids) => {
      const group = players.filter((one) => ids.includes(one.id));
      const names = group.map((one) => one.name);
      return warning(
        t("onePerson", names),
        button(t("mergeThem"), () => mergeGroup(group)),
      );
    };
    const onPick = (one) => (one.id ? open(one) : add(one));
    redraw(
      page,
      h("h1", {}, t("clubNav").players),
      alike.map(suggestion),
      h("p", { class: "soft" }, t("rosterHint")),
      playerPicker(players, { onPick, mayReuse: true, most: Infinity }),
    );
  }

  draw(await get("/api/players"));
  return page;
}
