// On a phone the pad keeps its place. Cards make the totals smaller, and then scroll with them.
const asked = (scores) => scores?.querySelector(".seen, .call");

// `draw` replaces the content of `screen`. A card that asks something new is scrolled to.
export function keepThePadInView(screen, draw) {
  const before = screen.querySelector(".match > .scores");
  const [scrolled, title] = [before?.scrollTop ?? 0, asked(before)?.firstChild.textContent];
  draw();
  const scores = screen.querySelector(".match > .scores");
  if (!scores) return;
  scores.classList.toggle("crowded", scores.scrollHeight > scores.clientHeight + 1);
  scores.scrollTop = scrolled;
  const card = asked(scores);
  if (!card || card.firstChild.textContent === title) return;
  const [box, own] = [scores, card].map((one) => one.getBoundingClientRect());
  scores.scrollTop += Math.min(Math.max(own.bottom - box.bottom + 4, 0), own.top - box.top - 4);
}

// Gives a function that scrolls the next pad to its last line. If somebody has scrolled back and no
// line is new, it keeps their place, as other phones' entries redraw the screen all the time.
export function notePadsPlace(screen) {
  const linesOf = (pad) => pad?.querySelectorAll("tr").length;
  const before = screen.querySelector(".pad");
  const [top, lines] = [before?.scrollTop, linesOf(before)];
  // A pad that has grown, as when a notice goes, ends higher up.
  const end = before && Math.min(before.dataset.end, before.scrollHeight - before.clientHeight);
  const isBack = end - top > 1;
  return () => {
    const pad = screen.querySelector(".pad");
    if (!pad) return;
    pad.scrollTop = linesOf(pad) ? pad.scrollHeight : 0;
    pad.dataset.end = pad.scrollTop;
    if (isBack && linesOf(pad) === lines) pad.scrollTop = top;
  };
}
