// One plot, drawn by Plotly once it nears the screen, with handles that the reader can drag.

const plotlyAddress = document.currentScript.src.replace("explorers.js", "plotly.min.js");
let plotlyLoaded;
const loadPlotly = () =>
  (plotlyLoaded ??= new Promise((onload) => add(document.head, "script", { src: plotlyAddress, onload })));

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

class Plot {
  #listInLegend;
  #figure;
  #drawn;
  #near = false;
  #queued = false;
  #handles = [];

  constructor(parent, description, listInLegend) {
    this.#listInLegend = listInLegend;
    this.frame = add(parent, "div", { className: "plot", role: "img", ariaLabel: description, ariaBusy: "true" });
    // Plotly itself sees no pointer, so it can never trap a finger or a wheel that means to scroll the page.
    this.paper = add(this.frame, "div", { className: "paper", inert: true });
    const watcher = new IntersectionObserver(async (sightings) => {
      if (!sightings.some((sighting) => sighting.isIntersecting)) return;
      watcher.disconnect();
      await loadPlotly();
      this.#near = true;
      new ResizeObserver(() => this.#queue()).observe(this.frame);
    }, { rootMargin: "600px" });
    watcher.observe(this.frame);
  }

  // `figure` returns the traces and the layout. It is called later, and again when the plot changes size.
  draw(figure) {
    if (!this.#figure) figure()[0].filter((trace) => trace.name).forEach(this.#listInLegend);
    this.#figure = figure;
    this.#queue();
  }

  #queue() {
    this.frame.ariaBusy = "true";
    if (!this.#near || this.#queued) return;
    this.#queued = true;
    requestAnimationFrame(async () => {
      this.#queued = false;
      const [traces, layout] = this.#figure();
      await Plotly.react(this.paper, traces, { ...houseLayout(this.frame), ...layout }, { displayModeBar: false });
      this.#drawn = this.paper._fullLayout;
      this.#handles.forEach((place) => place());
      this.frame.ariaBusy = String(this.#queued);
    });
  }

  #valuesAt(clientX, clientY) {
    const { left, top } = this.frame.getBoundingClientRect();
    const { xaxis, yaxis } = this.#drawn;
    return [xaxis.p2c(clientX - left - xaxis._offset), yaxis.p2c(clientY - top - yaxis._offset)];
  }

  // `where` gives the handle's place, and `moved` takes a new one. Returns a function that puts it in its place.
  handle(kind, where, moved) {
    const handle = add(this.frame, "div", { className: `handle ${kind}`, hidden: true });
    const place = () => {
      if (!this.#drawn) return;
      const pixels = (along, value) => `${along._offset + along.c2p(clamp(value, ...along.range))}px`;
      const [x, y] = where();
      Object.assign(handle.style, { left: pixels(this.#drawn.xaxis, x), top: pixels(this.#drawn.yaxis, y) });
      handle.hidden = false;
    };
    onDrag(handle, () => {
      const { x, y, width, height } = handle.getBoundingClientRect();
      return (right, down) => moved(...this.#valuesAt(x + width / 2 + right, y + height / 2 + down));
    });
    this.#handles.push(place);
    return place;
  }

  // A handle that also comes to wherever the plot is clicked or tapped.
  position(where, moved) {
    const goTo = (event, right = 0, down = 0) =>
      this.#drawn && event.target === this.frame && moved(...this.#valuesAt(event.clientX + right, event.clientY + down));
    let finger = false;
    this.frame.classList.add("pointable");
    // A finger that moves is scrolling the page, so only its tap counts.
    onDrag(this.frame, (start) => {
      finger = start.pointerType === "touch";
      if (!finger) goTo(start);
      return (right, down) => finger || goTo(start, right, down);
    });
    this.frame.addEventListener("click", (event) => finger && goTo(event));
    return this.handle("free", where, moved);
  }
}

// `begin` is called at each press. It returns the function that hears how far the pointer has moved since.
function onDrag(element, begin) {
  element.addEventListener("pointerdown", (start) => {
    if (start.button !== 0 || start.target !== element) return;
    const moved = begin(start);
    element.setPointerCapture(start.pointerId);
    element.onpointermove = (now) =>
      now.pointerId === start.pointerId && moved(now.clientX - start.clientX, now.clientY - start.clientY);
    element.onlostpointercapture = () => (element.onpointermove = null);
  });
}
