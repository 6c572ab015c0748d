// Choose a camera and set it up.
import { aimMarks, areaSliders, loadPicture, seatName, tappedPoint } from "../camera/aim.js";
import { confirmSeats } from "../camera/new-view.js";
import { tallyCard } from "../camera/tally.js";
import { useAPhone } from "../camera/use-a-phone.js";
import { ApiError, call, get, here, reporting } from "../core/api.js";
import { advanced, button, field, h, icon, redraw, warning } from "../core/dom.js";
import { said, t } from "../core/language.js";
import { shownMatch, table } from "../core/table.js";
import { SEATS, nameOf, seatsAt } from "../match/sides.js";

const REFRESH_MS = 1000;

export const changeCamera = (changes) => call("PATCH", "/api/camera", changes);

// For a tournament table's code, which may not see the camera's picture or change its settings.
export const phoneCameraScreen = () =>
  h("div", { class: "page stack" }, h("h1", {}, t("camera")), useAPhone());

export async function cameraScreen() {
  const [marks, advice, controls] = [h("div"), h("div", { class: "stack" }), h("div", { class: "stack" })];
  const picture = h("div", { class: "aim", hidden: true, onclick: tapped }, marks);
  const [seating, tally, lastHand] = [h("div", { class: "stack" }), h("div"), h("div")];
  const sources = h("div", { class: "menu" });
  const page = h(
    "div",
    { class: "page stack camera-setup" },
    h("h1", {}, t("camera")),
    seating,
    picture,
    advice,
    controls,
    tally,
    useAPhone(),
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, t("whichCamera")),
      h("p", { class: "soft" }, t("cameraHint")),
      sources,
    ),
    lastHand,
  );
  let camera, sliding, drawnAs, countedAt, moving;

  const change = reporting(async (changes) => {
    const answer = await changeCamera(changes).finally(() => (sliding = null));
    if (changes.source === "demo") location.hash = "#/";
    else show(answer);
  });

  const confirm = reporting(async () => show({ ...camera, ...(await confirmSeats()) }));

  const asksForSouth = () =>
    camera.sight && camera.source !== "demo" && (moving || !camera.seated || camera.seats_to_confirm);

  // Once the seats are known a stray touch must not change them, as the losers would then score.
  function tapped(event) {
    if (!asksForSouth()) return;
    const south = tappedPoint(event);
    moving = false;
    change({ south });
  }

  // The names of those whose chairs the camera finds by itself, as some are empty.
  function others() {
    const match = shownMatch();
    const seats = match ? seatsAt(match) : SEATS;
    return seats.length < SEATS.length ? seats.slice(1).map((seat) => nameOf(match, seat)) : [];
  }

  const chairName = (chair) =>
    others().length && chair !== "south"
      ? t("chairFrom", chair, seatName(shownMatch(), "south"))
      : seatName(shownMatch(), chair);

  function drawSeating() {
    const move = (on) => () => {
      moving = on;
      drawSeating();
    };
    picture.classList.toggle("asks", Boolean(asksForSouth()));
    const seatsAreRight = button(t("seatsAreRight"), confirm, { look: "primary" });
    redraw(
      seating,
      camera.not_offered && warning(said(camera.not_offered)),
      camera.seats_to_confirm && !camera.demo && warning(t("newView"), seatsAreRight),
      asksForSouth()
        ? [
            h("h2", {}, t("tapSouth", seatName(shownMatch(), "south"))),
            moving && button(t("keepSeats"), move(false)),
          ]
        : camera.sight && camera.source !== "demo" && button(t("changeSeats"), move(true)),
      camera.sight &&
        !camera.not_offered &&
        others().length > 0 &&
        h("p", { class: "soft" }, t("othersAreFound", seatName(shownMatch(), "south"), others())),
    );
  }

  function choice(label, key, names) {
    const onchange = ({ target }) => change({ [key]: names[target.selectedIndex][0] });
    const options = names.map(([value, name]) => h("option", { selected: value === camera[key] }, name));
    return field(t(label), h("select", { onchange, "data-key": key }, options));
  }

  function drawMarks(area = sliding) {
    sliding = area;
    if (camera.sight) redraw(marks, aimMarks(shownMatch(), { ...camera, area: area ?? camera.area }));
  }

  function drawControls() {
    const offered = [
      ...(["network", "file", "phone"].includes(camera.source) ? [{ source: camera.chosen }] : []),
      ...camera.cameras.filter(
        ({ source }) => table.isOrganiser || table.isFamily || source === camera.chosen,
      ),
      { source: "demo" },
      { source: "none" },
    ];
    redraw(
      sources,
      offered.map(({ source, name }) =>
        button(
          name || t("sources")[source],
          () => ["network", "file", "phone"].includes(source) || change({ source }),
          {
            "aria-pressed": source === camera.chosen,
          },
        ),
      ),
    );
    redraw(
      lastHand,
      camera.last_hand &&
        advanced(
          h("p", { class: "soft" }, t("lastHandHint")),
          h(
            "a",
            { class: "button", href: here("/api/camera/last-hand"), download: true },
            icon("save"),
            t("saveLastHand"),
          ),
        ),
    );
    drawSeating();
    redraw(
      controls,
      !["none", "demo"].includes(camera.source) &&
        h(
          "section",
          { class: "card stack" },
          choice("whoIsAtTheBottom", "bottom", [
            ...(camera.south ? [[null, t("asTapped")]] : []),
            ...SEATS.map((seat) => [seat, chairName(seat)]),
          ]),
          !camera.seated && button(t("seatsAreRight"), () => change({ bottom: camera.bottom })),
          choice("sureResults", "confirm_each", [
            [false, t("afterCountdown")],
            [true, t("confirmEach")],
          ]),
          h("h2", {}, t("tableArea")),
          h("p", { class: "soft" }, t("tableAreaHint")),
          areaSliders([...camera.area], drawMarks, (area) => change({ area })),
          camera.source === "pi" && [
            choice("mains", "mains_hertz", [
              [60, t("hertz60")],
              [50, t("hertz50")],
            ]),
            button(t("refocus"), () => change({ source: "pi" }), { icon: "again" }),
          ],
        ),
    );
  }

  function show(latest) {
    camera = { ...latest, bottom: latest.south ? null : latest.bottom };
    const { sight, state } = camera;
    picture.hidden = !sight;
    drawMarks();
    redraw(
      advice,
      ["starting", "ended"].includes(state) &&
        h("p", {}, t("cameraStates")[state === "starting" && camera.source === "phone" ? "phone" : state]),
      sight?.advice.map((one) => warning(said(one))),
      sight?.advice.length === 0 &&
        h("p", { class: "row" }, icon("check"), t("pictureIsGood", sight.tile_width)),
      sight && h("p", { class: "soft" }, t("blurredOnPurpose")),
    );
    // Controls are drawn again only when they change, or an open list would close each second.
    const { chosen, cameras, seated, bottom, south, last_hand } = camera;
    const seats = [seated, camera.seats_to_confirm, bottom, south, camera.not_offered, others()];
    const shape = JSON.stringify([chosen, cameras, seats, last_hand, Boolean(sight)]);
    if (shape !== drawnAs) drawControls();
    drawnAs = shape;
  }

  // Fetches the camera's tally, but only when the pad has changed, as it reads many matches.
  async function count() {
    const pad = JSON.stringify([
      table.match?.id,
      table.match?.revision,
      table.camera.waiting?.id,
      camera.last_hand,
    ]);
    if (pad === countedAt) return;
    redraw(tally, tallyCard(await get("/api/camera/hands")));
    countedAt = pad;
  }

  // One picture at a time, each asked for after the last has come.
  async function refresh() {
    try {
      if (!document.hidden) show(await get("/api/camera"));
      if (camera.sight && !document.hidden) await loadPicture(picture);
      await count();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
    setTimeout(() => page.isConnected && refresh(), REFRESH_MS);
  }

  show(await get("/api/camera"));
  refresh();
  return page;
}
