// Times the map in Chromium, in a window of 1440 x 900: the median of five, in milliseconds.
// Usage: node bench/map.js, after `npm ci`. $PIPELINE_BENCH names another build of the program.

import { startBrowser, startProgram } from "../tests/page/support.js";

const [server, browser] = await Promise.all([startProgram(), startBrowser()]);
const times = new Map();

/** Until the world's tiles are painted, by the page's own clock. */
function drawn(page) {
  return page.evaluate(async () => {
    const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
    do await frame();
    while (
      !document.querySelector(".landmark") ||
      document.getElementById("map").ariaBusy !== "false"
    );
    return performance.now();
  });
}

for (let seed = 1; seed <= 5; ++seed) {
  const record = (name, time) => times.set(name, [...(times.get(name) ?? []), time]);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${server.address}#seed=${seed}`);
  record("the first full view", await drawn(page));
  for (const zoom of [3, 1, 0, -2, -4, -7]) {
    const start = await page.evaluate(
      (hash) => {
        location.hash = hash;
        return performance.now();
      },
      `seed=${seed}&view=${1e6 * zoom + 5e5},0,${zoom}`,
    );
    record(`a screen of new tiles at ${2 ** -zoom} blocks a pixel`, (await drawn(page)) - start);
  }
  const search = await page.evaluate(async () => {
    const start = performance.now();
    document.querySelector("#farms .primary").click();
    while (document.querySelectorAll(".pin").length < 10)
      await new Promise((resolve) => requestAnimationFrame(resolve));
    return performance.now() - start;
  });
  record("the default farm search", search);
  await page.close();
}
console.log("workload,ms");
for (const [name, all] of times) console.log(`${name},${Math.round(all.sort((a, b) => a - b)[2])}`);
await Promise.all([browser.close(), server.stop()]);
