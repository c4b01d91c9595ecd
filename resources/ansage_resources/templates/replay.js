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
  constructor(section) {
    this.part = (selector) => section.querySelector(selector);
    this.data = JSON.parse(this.part("script").textContent);
    this.blank = this.part(".arrows path");
    this.slider = this.part("input");
    this.slider.max = this.data.frames.length - 1;
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    this.part(".back").addEventListener("click", () => this.show(this.index - 1));
    this.part(".on").addEventListener("click", () => this.show(this.index + 1));
    this.part(".player").addEventListener("keydown", (event) => this.press(event));
    addEventListener("resize", () => this.drawArrows());
    const mostRows = this.data.frames.reduce((most, [, , , , rows]) => Math.max(most, rows.length), 0);
    section.style.setProperty("--rows", mostRows);
    this.listSteps();
    this.show(0);
  }

  listSteps() {
    this.steps = this.data.frames.map(([text, isNarration], index) => {
      const step = element("li", isNarration ? "narration" : "", text);
      step.addEventListener("click", () => this.show(index));
      return step;
    });
    this.data.frames.forEach(([, , , heading], index) => {
      if (heading !== this.data.frames[index - 1]?.[3]) {
        this.part(".steps").append(element("li", "heading", this.data.headings[heading]));
      }
      this.part(".steps").append(this.steps[index]);
    });
  }

  press(event) {
    const wanted = { ArrowLeft: this.index - 1, ArrowRight: this.index + 1, Home: 0, End: Infinity };
    if (event.key in wanted && !(event.altKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      this.show(wanted[event.key]);
    }
  }

  show(wanted) {
    const last = this.data.frames.length - 1;
    this.steps[this.index]?.classList.remove("current");
    this.index = this.slider.value = Math.max(0, Math.min(wanted, last));
    const [text, isNarration, , heading, rows, arrows, actors, blows] = this.data.frames[this.index];
    this.part(".now small").textContent = this.data.headings[heading];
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
    this.drawArrows();
    this.steps[this.index].classList.add("current");
    this.reveal(this.part(".steps"), [this.steps[this.index]]);
    const aimedAt = this.arrows.filter(([, , kind]) => kind !== "threat").map(([, to]) => to);
    this.reveal(this.part(".stage"), [...aimedAt, ...actors].map((row) => this.rows[row]));
  }

  drawArrows() {
    const picture = this.part(".arrows");
    const box = picture.getBoundingClientRect();
    const middle = (row) => {
      const token = this.rows[row].firstChild.getBoundingClientRect();
      return token.top + token.height / 2 - box.top;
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
    for (const item of items) {
      const lowest = item.offsetTop + item.offsetHeight + 24 - list.clientHeight;
      list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), item.offsetTop - 24);
    }
  }

  watch(frame) {
    this.show(frame);
    this.part(".player").scrollIntoView({ block: "center" });
    this.part(".on").focus({ preventScroll: true });
  }
}

document.documentElement.classList.add("has-script");
const replays = new Map([...document.querySelectorAll(".replay")].map((each) => [each.id, new Replay(each)]));
for (const button of document.querySelectorAll("[data-replay]")) {
  button.addEventListener("click", () => replays.get(button.dataset.replay).watch(Number(button.dataset.frame)));
}
