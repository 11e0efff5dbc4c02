// Contours of a log-likelihood, shaded and labelled like those of the printed figures.

// `drop[i][j]` is how far the log-likelihood at (x[i], y[j]) lies below its maximum.
function contours({ x, y, drop }, levels, labelled = []) {
  const z = y.map((_, j) => drop.map((row) => -Math.min(row[j], 10 * levels.at(-1))));
  const labelfont = { size: rem(0.68), color: GREY };
  // Plotly spaces the levels of one trace evenly, so each level is a trace. Their shades add up towards the peak.
  return levels.map((level, index) => ({
    type: "contour", x, y, z,
    contours: { type: "constraint", operation: "<", value: -level, showlabels: labelled.includes(level), labelfont },
    fillcolor: BLUE + (index < 5 ? "1a" : "00"),
    line: { color: GREY, width: rem(0.045) },
  }));
}

const peak = (x, y, name) => dots([x], [y], ORANGE, { name, symbol: "cross-thin", size: 0.7 });
