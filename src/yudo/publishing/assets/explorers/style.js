// The house style in Plotly's terms. A trace that has a name goes into the explorer's legend.

const pageStyle = getComputedStyle(document.documentElement);
const [BLUE, ORANGE, GREEN, PINK, GREY, PALE] = ["blue", "orange", "green", "pink", "grey", "pale"].map((name) =>
  pageStyle.getPropertyValue(`--plot-${name}`).trim(),
);
// Lines and letters grow with the text, which is large on a projector.
const rem = (count) => count * parseFloat(pageStyle.fontSize);

function line(x, y, color, { dash = "solid", width = 0.15, ...more } = {}) {
  return { x, y, mode: "lines", line: { color, dash, width: rem(width) }, ...more };
}

function dots(x, y, color, { symbol = "circle", size = 0.55, ...more } = {}) {
  const marker = { color, symbol, size: rem(size), line: { color, width: rem(0.1) } };
  return { x, y, mode: "markers", marker, ...more };
}

function axis(title, range, more = {}) {
  // Plotly reads tags in a title.
  const text = title.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  // Far from 0, labels need many digits, and few of them fit.
  const far = range && Math.abs(range[0]) > 1000 * (range[1] - range[0]);
  return {
    title: { text, standoff: rem(0.4), font: { size: rem(0.8) } }, range, automargin: true,
    showgrid: false, zeroline: false, showline: true, linecolor: GREY, ticks: "outside", ticklen: 4,
    tickangle: 0, nticks: far ? 3 : 0, exponentformat: far ? "none" : "power", minexponent: 6, ...more,
  };
}

function houseLayout(frame) {
  const { fontFamily, color } = getComputedStyle(frame);
  return {
    width: frame.clientWidth,
    height: frame.clientHeight,
    margin: { l: rem(3.4), r: rem(1.1), t: rem(0.7), b: rem(2.6) },
    font: { family: fontFamily, size: rem(0.78), color },
    showlegend: false,
    dragmode: false,
    hovermode: false,
  };
}

// The legend is text on the page, because Plotly's own would take half of a phone's plot.
function legendEntry({ name, type, fill, line, marker }) {
  const entry = document.createElement("span");
  const swatch = add(entry, "span", { className: "swatch", ariaHidden: "true" });
  if (fill || type === "bar") {
    Object.assign(swatch.style, { height: "0.9em", background: PALE });
  } else if (marker) {
    swatch.textContent = { circle: "●", square: "■", "cross-thin": "+" }[marker.symbol];
    swatch.style.color = marker.color;
  } else {
    const pattern = { solid: "solid", dash: "dashed", dot: "dotted", dashdot: "dashed" }[line.dash];
    swatch.style.borderTop = `0.2em ${pattern} ${line.color}`;
  }
  add(entry, "span", { textContent: name });
  return entry;
}
