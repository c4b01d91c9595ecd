"use strict";
/* Draws the frames of chronicle/replay.py. All text is set as text, never as markup. */

const tokens = document.getElementById("tokens").content;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function drawRow([name, initiative, shape, style, points, health, lines]) {
  const token = tokens.querySelector(`[data-shape=${shape}]`).cloneNode(true);
  const number = token.querySelector("text");
  number.textContent = initiative;
  if (initiative.length > 2) number.style.fontSize = `${28 / initiative.length}px`;
  const bars = health.map((share) => {
    const left = element("i", "");
    left.style.width = `${share}%`;
    return element("i", "bar", left);
  });
  const head = element("div", "who", element("b", "", name), points, element("span", "health", ...bars));
  const said = lines.map(([intent, outcome]) =>
    element("div", "doing", intent, " ", element("b", "", outcome)));
  return element("li", style, token, element("div", "", head, ...said));
}

/* An arc left of the timeline, from one token to another. The longer it is, the wider it swings. */
function arc(from, to, edge) {
  const [start, end] = from === to ? [from - 8, to + 6] : [from + Math.sign(to - from) * 6, to];
  const swing = edge - 8 - (edge - 4) * (0.35 + 0.85 * (1 - Math.exp(-Math.abs(end - start) / 220)));
  return [
    `M${edge} ${start}C${swing} ${start} ${swing} ${end} ${edge - 8} ${end}`,
    `M${edge} ${end}l-9 -4.5v9z`,
  ];
}

class Replay {
  constructor(player) {
    this.part = (selector) => player.querySelector(selector);
    this.data = JSON.parse(this.part("script").textContent);
    this.blank = this.part(".arrows path");
    this.slider = this.part("input");
    this.slider.max = this.data.frames.length - 1;
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    this.part(".back").addEventListener("click", () => this.show(this.index - 1));
    this.part(".on").addEventListener("click", () => this.show(this.index + 1));
    addEventListener("resize", () => this.show(this.index));
    this.listSteps();
    this.show(0);
  }

  listSteps() {
    this.steps = this.data.frames.map(([text, isNarration], index) => {
      const step = element("li", isNarration ? "narration" : "", text);
      step.addEventListener("click", () => this.show(index));
      return step;
    });
    this.data.frames.forEach(([, , heading], index) => {
      if (heading !== this.data.frames[index - 1]?.[2]) {
        this.part(".steps").append(element("li", "heading", this.data.headings[heading]));
      }
      this.part(".steps").append(this.steps[index]);
    });
  }

  show(wanted) {
    const last = this.data.frames.length - 1;
    this.steps[this.index]?.classList.remove("current");
    this.index = this.slider.value = Math.max(0, Math.min(wanted, last));
    const [text, isNarration, heading, rows, arrows, actors, blows] = this.data.frames[this.index];
    this.part(".now small").textContent = this.data.headings[heading];
    this.part(".count").textContent = `${this.index + 1} / ${last + 1}`;
    this.part(".now p").textContent = text;
    this.part(".now p").className = isNarration ? "narration" : "";
    this.part(".now").scrollTop = 0;
    /* Not disabled, which would take the keyboard's focus away. */
    this.part(".back").setAttribute("aria-disabled", this.index === 0);
    this.part(".on").setAttribute("aria-disabled", this.index === last);
    this.rows = rows.map((row) => drawRow(this.data.rows[row]));
    this.part(".board ol").replaceChildren(...this.rows);
    for (const actor of actors) this.rows[actor].classList.add("actor");
    for (const [, target] of blows) this.rows[target].classList.add("target");
    this.arrows = [
      ...arrows.map((arrow) => this.data.arrows[arrow])
        .map(([from, to]) => [from, to, actors.includes(from) ? "fresh" : "threat"]),
      ...blows.map(([from, to]) => [from, to, "blow"]),
    ];
    const aimedAt = this.arrows.filter(([, , kind]) => kind !== "threat").map(([, to]) => to);
    this.bringIntoView([...aimedAt, ...actors]);
    this.drawArrows();
    this.steps[this.index].classList.add("current");
    this.reveal(this.part(".steps"), [this.steps[this.index]]);
  }

  /* Draws the board more and more tightly, until all these rows fit. */
  bringIntoView(involved) {
    const [first, last] = [Math.min(...involved), Math.max(...involved)];
    this.rows.forEach((row, index) => {
      if (involved.includes(index)) row.classList.add("involved");
      else if (first < index && index < last) row.classList.add("between");
    });
    const stage = this.part(".stage");
    const edge = (row, side) => this.rows[row].getBoundingClientRect()[side];
    for (const density of ["", "tight", "tight folded", "tight folded bare"]) {
      stage.className = `stage ${density}`;
      if (!involved.length || edge(last, "bottom") - edge(first, "top") <= stage.clientHeight) break;
    }
    this.reveal(stage, involved.map((row) => this.rows[row]));
  }

  drawArrows() {
    const picture = this.part(".arrows");
    const box = picture.getBoundingClientRect();
    const middle = (row) => {
      const { top, height } = this.rows[row].getBoundingClientRect();
      return top + Math.min(height, this.rows[row].firstChild.getBoundingClientRect().height + 6) / 2 - box.top;
    };
    picture.replaceChildren(...this.arrows.flatMap(([from, to, kind]) =>
      arc(middle(from), middle(to), box.width).map((outline, isHead) => {
        const path = this.blank.cloneNode();
        path.setAttribute("d", outline);
        path.classList.add(this.rows[from].classList[0], kind, isHead ? "head" : "arc");
        return path;
      })));
  }

  /* Scrolls the list, and never the page. If not all items fit, the last one wins. */
  reveal(list, items) {
    if (!items.length) return;
    const top = Math.min(...items.map((item) => item.offsetTop));
    const bottom = Math.max(...items.map((item) => item.offsetTop + item.offsetHeight));
    const margin = Math.min(24, (list.clientHeight - bottom + top) / 2);
    const [from, to] = margin < 0 ? [items.at(-1).offsetTop, top] : [top - margin, bottom + margin - list.clientHeight];
    list.scrollTop = Math.min(Math.max(list.scrollTop, to), from);
  }
}

/* A replay is built when it comes near, since a campaign's page has hundreds. */
const replays = new Map();
function replayOf(player) {
  if (!replays.has(player)) replays.set(player, new Replay(player));
  return replays.get(player);
}

/* An address such as #replay-2:37 leads to a step. */
function goTo(address) {
  const [id, step] = address.slice(1).split(":");
  const player = document.getElementById(id);
  if (!step || !player) return;
  replayOf(player).show(Number(step) - 1 || 0);
  player.scrollIntoView();
  player.focus({ preventScroll: true });
}

/* The address changes before the page scrolls, so that Back returns to the link. */
function follow(event) {
  const address = event.target.hash;
  if (!address?.includes(":") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  location.hash = address;
  goTo(address);
}

/* The arrow keys step through the replay that is most in view. Home and End need its focus. */
function press(event) {
  const heightInView = (player) => {
    const { top, bottom } = player.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  const [player] = [...replays.keys()].sort((one, other) => heightInView(other) - heightInView(one));
  if (!player || heightInView(player) <= 0 || event.altKey || event.ctrlKey || event.metaKey) return;
  const replay = replayOf(player);
  const ends = player.contains(event.target) ? { Home: 0, End: Infinity } : {};
  const wanted = { ArrowLeft: replay.index - 1, ArrowRight: replay.index + 1, ...ends };
  if (event.key in wanted) {
    event.preventDefault();
    replay.show(wanted[event.key]);
  }
}

document.documentElement.classList.add("has-script");
const nearing = new IntersectionObserver(
  (entries) => entries.filter((each) => each.isIntersecting).forEach((each) => replayOf(each.target)),
  { rootMargin: "100%" },
);
document.querySelectorAll(".player").forEach((player) => nearing.observe(player));
addEventListener("keydown", press);
addEventListener("click", follow);
goTo(location.hash);
