"use strict";
{
  const data = JSON.parse(document.getElementById("data").textContent);
  const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  const statuses = { p: "pass", w: "warn", f: "fail", e: "error", s: "skipped" };
  // Plotly reads some HTML in its labels.
  const text = (value) => String(value).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const counted = (name, rows) => `${text(name)} ${rows.toLocaleString("en")}`;
  const heading = (words) => ({ title: { text: text(words), x: 0, font: { size: 13 } }, margin: { t: 28, r: 8, b: 8, l: 8 } });

  const flow = ({ place }, width) => {
    const { accepted, filtered, duplicates, reasons } = data.flows[place];
    const nodes = [{ label: counted("inputs", accepted + filtered + duplicates), color: colour("accent") }];
    const links = [];
    const branch = (source, name, value, tone) => {
      if (!value) return;
      links.push({ source, target: nodes.length, value, color: `${colour(tone)}33` });
      nodes.push({ label: counted(name, value), color: colour(tone) });
    };
    branch(0, "accepted", accepted, "pass");
    branch(0, "duplicate", duplicates, "warn");
    branch(0, "filtered", filtered, "fail");
    // A phone has no room for a third column. The reasons are listed below in any case.
    const shown = width < 600 ? [] : reasons.filter(([name]) => name !== "DUPLICATE");
    const source = nodes.length - 1;
    for (const [name, rows] of shown.slice(0, 7)) branch(source, name, rows, "fail");
    branch(source, "other reasons", shown.slice(7).reduce((sum, [, rows]) => sum + rows, 0), "fail");
    const columns = (items) => Object.fromEntries(Object.keys(items[0]).map((key) => [key, items.map((item) => item[key])]));
    const node = { ...columns(nodes), pad: 16, thickness: 12, align: "left", line: { width: 0 } };
    return [[{ type: "sankey", arrangement: "fixed", hoverinfo: "none", textfont: { shadow: "none" }, node, link: columns(links) }], {}];
  };

  const routingRuns = ({ place }) => {
    const { runs } = data.flows[place];
    const names = new Set(runs.flatMap(([, counts]) => counts.map(([name]) => name).filter(Boolean)));
    const traces = [...names].map((name) => ({
      name: text(name), stackgroup: "all", line: { width: 1 }, x: runs.map(([at]) => at), y: runs.map(([, counts]) => new Map(counts).get(name) ?? 0),
    }));
    return [traces, { showlegend: true }];
  };

  const history = ({ place }) => {
    const results = data.histories[place];
    const counts = results.map(([, , count]) => count ?? 0);
    const trace = {
      x: results.map(([run]) => data.runs[run]), y: counts, mode: "lines+markers", line: { color: colour("line"), shape: "hv" }, cliponaxis: false,
      marker: { size: 8, color: results.map(([, code]) => colour(statuses[code])), symbol: results.map(([, , count]) => (count === null ? "x" : "circle")) },
      text: results.map(([, code, count]) => statuses[code] + (count ? ` ${count}` : "")), hoverinfo: "x+text",
    };
    const top = Math.max(1, ...counts);
    return [[trace], { yaxis: { range: [-0.1 * top, 1.1 * top], tickformat: ",d", dtick: top < 5 ? 1 : undefined, title: { text: "count" } } }];
  };

  const band = (chart) => {
    const ends = [chart.at[0], chart.judged];
    const edge = (y, more) => ({ x: ends, y: [y, y], mode: "lines", line: { width: 0 }, hoverinfo: "y", ...more });
    return [[
      edge(chart.low, { showlegend: false }),
      edge(chart.high, { name: "allowed band", fill: "tonexty", fillcolor: `${colour("pass")}26` }),
      { name: "each period", x: chart.at, y: chart.values, mode: "lines+markers", marker: { size: 4 }, line: { color: colour("accent"), width: 1.5 } },
      { name: "judged", x: [chart.judged], y: [chart.observed], mode: "markers", marker: { size: 11, color: colour(chart.fails ? "fail" : "pass") } },
    ], { ...heading(chart.title), showlegend: true }];
  };

  const shares = (chart) => {
    const bars = (name, y, tone) => ({ type: "bar", name, x: chart.at.map(text), y, marker: { color: colour(tone) } });
    const index = `PSI ${chart.observed?.toPrecision(2) ?? "unknown"}, allowed 0 to ${chart.high}`;
    return [
      [bars("baseline", chart.baseline, "skipped"), bars("judged", chart.values, chart.fails ? "fail" : "pass")],
      { ...heading([chart.title, index].filter(Boolean).join(": ")), showlegend: true, xaxis: { type: "category" }, yaxis: { tickformat: ".0%" } },
    ];
  };

  const drift = ({ place, group }) => {
    const chart = data.drift[place][group];
    return { band, shares }[chart.kind](chart);
  };

  const draw = (element) => {
    if (element.closest("details:not([open])") || element.layout) return;
    const [traces, layout] = { flow, routingRuns, history, drift }[element.dataset.chart](element.dataset, element.clientWidth);
    const axis = (given) => ({ automargin: true, fixedrange: true, gridcolor: colour("none"), zeroline: false, ...given });
    Plotly.newPlot(element, traces, {
      font: { family: "system-ui, sans-serif", size: 12, color: colour("ink") }, margin: { t: 8, r: 8, b: 8, l: 8 }, showlegend: false,
      legend: { orientation: "h", yref: "container", y: 0, yanchor: "bottom", traceorder: "normal" }, ...layout, xaxis: axis(layout.xaxis), yaxis: axis(layout.yaxis),
    }, { displayModeBar: false, responsive: true });
  };

  // A check's charts are drawn when it is opened, so that a thousand checks load at once.
  const drawWithin = (element) => element.querySelectorAll(".chart").forEach(draw);
  document.addEventListener("toggle", (event) => drawWithin(event.target), true);
  drawWithin(document);
}
