// The page in Chromium, used as a player would, against the command line's answers.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";

import axe from "axe-core";

import {
  generation,
  levelDat,
  nbtFile,
  root,
  rowsOf,
  run,
  runLine,
  scratch,
  startBrowser,
  startProgram,
  write,
} from "./support.js";

const darkSeed = "-205665648088518105";
const markup = '<img src=x onerror="alert(1)">';
let server;
let browser;

before(async () => {
  write(".minecraft/saves/Home/level.dat", levelDat(markup, 1234n));
  [server, browser] = await Promise.all([
    startProgram(["map", "--no-browser", "--backend", "cpu"]),
    startBrowser(),
  ]);
});
after(() => Promise.all([browser.close(), server.stop()]));

/** Whatever the steps do, no script fails, the policy stops nothing, and nothing comes from outside. */
function play(name, hash, steps, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const page = await context.newPage();
    page.setDefaultTimeout(Number(process.env.TEST_PATIENCE_MS ?? 60_000));
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "console",
      (message) => message.text().includes("Content Security") && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) =>
        /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()),
    );
    await page.goto(server.address + hash);
    try {
      await steps(new Player(page), page);
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  });
}

class Player {
  constructor(page) {
    this.page = page;
  }

  press(name) {
    return this.page.getByRole("button", { name }).first().click();
  }

  async type(label, text) {
    await this.page.getByLabel(label).filter({ visible: true }).fill(text);
    await this.page.keyboard.press("Tab");
  }

  sees(selector, text) {
    return this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  async search(button) {
    await Promise.all([this.page.waitForResponse("**/api/search"), this.press(button)]);
    await this.page.locator("#work").waitFor({ state: "hidden" });
    await this.page.locator("#exports").waitFor();
  }

  rows() {
    return this.page.locator("#rows li").allTextContents();
  }

  async copied(button) {
    await this.press(button);
    await this.sees("#toast", "Copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async downloaded(button) {
    await this.page.locator("#exports").evaluate((details) => (details.open = true));
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return fs.readFileSync(await download.path());
  }

  /** The page's file, and the command that it shows, both have the rows of these words. */
  async agreesWith(...words) {
    const expected = run(...words, "--format", "csv").stdout;
    assert.ok(rowsOf(expected).length > 0);
    assert.equal(String(await this.downloaded("CSV")), expected);
    assert.equal(runLine(`${await this.page.textContent("#command")} --format csv`), expected);
    return rowsOf(expected);
  }

  async mapIsDrawn() {
    await this.page.locator("#map[aria-busy=false]").waitFor();
  }

  /** So many pixels east and south of the map's middle. */
  async placeOnMap(east, south) {
    const { x, y, width, height } = await this.page.locator("#map").boundingBox();
    return [x + width / 2 + east, y + height / 2 + south];
  }

  /** Leaflet counts from the first move on. */
  async dragAndHold([x, y], east, south) {
    await this.page.mouse.move(x - 4, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x, y);
    await this.page.mouse.move(x + east, y + south, { steps: 4 });
  }

  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle(
      (all) => {
        const transfer = new DataTransfer();
        for (const [name, bytes] of all)
          transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }

  async isAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() => window.axe.run());
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    assert.deepEqual(
      serious.map(
        ({ id, nodes }) => `${id}: ${nodes.map((node) => `${node.target} ${node.failureSummary}`)}`,
      ),
      [],
    );
  }
}

const withCommas = (number) => Number(number).toLocaleString("en-US");

play(
  "a seed is typed or pasted, with its version, type and slime seed",
  "",
  async (player, page) => {
    await player.sees("#welcome", "Where do slimes spawn");
    await player.sees("#device", "No GPU in use");
    await player.isAccessible();
    await player.type("Seed of your", "gargamel");
    await player.sees("#world-line", "Seed -1623774494");
    await player.type(
      "Seed of your",
      "https://www.chunkbase.com/apps/seed-map#seed=77&platform=java_1_20",
    );
    await player.sees("#version-now", "1.20, default");
    await page.getByText("Version and server").click();
    await player.type("Version", "1.19.2");
    await page.getByLabel("World type").selectOption("Large biomes");
    await player.type("slime seed", "-5");
    const world = [
      "--seed",
      "77",
      "--minecraft",
      "1.19.2",
      "--world-type",
      "large-biomes",
      "--slime-seed=-5",
    ];
    const info = JSON.parse(run("info", ...world).stdout);
    await player.sees("#world-line", `Spawn near ${info.spawn_x}, ${info.spawn_z}`);
    await player.search("Find the best farms");
    await player.agreesWith("farm", ...world);
  },
);

play("a save is picked or dropped, and its name stays text", "", async (player, page) => {
  await player.press(markup);
  await player.sees("#world-line", `${markup} · Seed 1234 · Spawn at -300, 77`);
  await page.getByLabel("Near me").check();
  await player.search("Find the best farms");
  await player.agreesWith(
    "farm",
    "--save",
    `${scratch}/.minecraft/saves/Home`,
    "--center",
    "player",
  );
  assert.equal(await page.locator("img[src=x]").count(), 0);

  await player.drop({ "level.dat": levelDat("New", undefined, "26.1.2") });
  await player.sees("#saves .error", "drop the save's whole folder");
  await player.drop({
    "level.dat": levelDat("New", undefined, "26.1.2"),
    "world_gen_settings.dat": nbtFile({ data: generation(99n) }),
  });
  await player.sees("#world-line", "New · Seed 99");
  await player.search("Find the best farms");
  await player.agreesWith(
    "farm",
    "--seed",
    "99",
    "--minecraft",
    "26.1.2",
    "--blocks",
    "--center=-300,77",
  );

  await page.setInputFiles("#save-files", write("chosen/level.dat", levelDat("Chosen", 8n)));
  await player.sees("#world-line", "Chosen · Seed 8");
  await player.drop({ "level.dat": Buffer.from("0a000000040000000a000000", "hex") });
  await player.sees("#world-line", "Every Bedrock world");
  await player.drop({ "level.dat": Buffer.from("0a000000040000000a000003", "hex") });
  await player.sees("#saves .error", "cut short");
});

play("clusters are listed, drawn and told of", "#seed=1234", async (player, page) => {
  await player.sees(".landmark", "Spawn");
  await page.getByRole("tab", { name: "Clusters" }).click();
  await player.type("Within blocks", "8000");
  await player.search("Find the largest clusters");
  await player.agreesWith(
    "clusters",
    "--seed",
    "1234",
    "--blocks",
    "--center",
    "spawn",
    "--radius",
    "8000",
    "--shape",
    "circle",
  );
  await page.locator("#rows button").first().click();
  await player.sees("#card-title", "9 chunks");
});

play("Bedrock needs no seed, and has its best at once", "", async (player, page) => {
  await page.getByRole("radio", { name: "Bedrock" }).check();
  await player.sees("#results-title", "The best in Bedrock");
  const [nearest] = rowsOf(run("shipped", "bedrock-farms.csv").stdout);
  await page.locator("#rows button").first().click();
  await player.sees("#card-title", `${nearest.chunks} slime chunks`);
  await player.sees("#facts", `${nearest.x}, ${nearest.z}`);
  await player.search("Find the best farms");
  await player.agreesWith("farm", "--edition", "bedrock", "--blocks", "--mask", "5x5");
  await page.getByRole("tab", { name: "Clusters" }).click();
  await page.getByLabel("Only solid rectangles").check();
  await player.search("Find the largest clusters");
  await player.agreesWith(
    "clusters",
    "--edition",
    "bedrock",
    "--blocks",
    "--radius",
    "5000",
    "--shape",
    "circle",
    "--rectangles",
  );
});

play(
  "marked chunks give a server's slime seed, or are known for Bedrock's",
  "#tab=crack",
  async (player, page) => {
    const paste = async (...world) => {
      await page.getByRole("button", { name: "Clear all" }).click();
      const { stdout } = run("show", ...world, "--size", "18x18", "--format", "csv");
      await page.locator("#notes").fill(
        rowsOf(stdout)
          .map(({ x, z }) => `${x},${z}`)
          .join("\n"),
      );
      await page.getByRole("button", { name: "Add", exact: true }).click();
    };
    await paste("--edition", "bedrock");
    await player.sees("#tally", "every Bedrock world");
    await paste("--seed", "77", "--slime-seed", "-5");
    await player.sees("#tally", "enough to search");
    await page.locator("#known-seed").fill("77");
    await player.search("Find the seed");
    await player.sees("#results-title", "1 slime seed");
    await page.locator("#rows button").first().click();
    await page.getByRole("button", { name: "Open this world" }).click();
    await player.sees("#version-now", "slime seed");
    assert.equal(await page.locator("#slime-seed").inputValue(), "-5");
  },
);

play(
  "the map pans, zooms and goes to a place, and the pointer says where it is",
  "#seed=1234",
  async (player, page) => {
    await player.sees("#pointer", "Block -520, 72 Chunk -33, 4 Nether -65, 9");
    await player.sees(".landmark", "Spawn");
    await player.type(
      "Go to",
      "/execute in minecraft:overworld run tp @s 29999000.50 64.00 -29999000.50 0.0 0.0",
    );
    await player.press(/^Go$/);
    await player.sees("#pointer", "Block 29999000, -29999001");
    for (const [text, block] of [
      ["-600 ~ 136", "-600, 136"],
      ["Chunk: 6 4 -13", "104, -200"],
    ]) {
      await player.type("Go to", text);
      await player.press(/^Go$/);
      await player.sees("#pointer", `Block ${block} `);
    }
    await player.type("Go to", "152 70 8");
    await player.press(/^Go$/);
    await player.sees("#pointer", "Block 152, 8 ");
    await page.mouse.move(...(await player.placeOnMap(100, -50)));
    await player.sees("#pointer", /Block 25[23], -4[12] Chunk 15, -3 Nether 31, -6/);

    // What is painted green is what the command line calls slime.
    await player.mapIsDrawn();
    const painted = await page.evaluate(
      ([middleX, middleY]) =>
        Array.from({ length: 20 }, (_, chunk) => {
          const [x, y] = [middleX + 16 * (chunk - 9), middleY];
          const tile = [...document.querySelectorAll("canvas.leaflet-tile")].find((each) => {
            const box = each.getBoundingClientRect();
            return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
          });
          const box = tile.getBoundingClientRect();
          const [red, green] = tile
            .getContext("2d")
            .getImageData(x - box.left, y - box.top, 1, 1).data;
          return green > red + 60 ? "#" : ".";
        }).join(""),
      await player.placeOnMap(0, 0),
    );
    assert.equal(`${painted}\n`, run("show", "--seed", "1234", "--size", "20x1").stdout);

    await player.dragAndHold(await player.placeOnMap(100, -50), -300, 0);
    await page.waitForTimeout(200);
    await page.mouse.up();
    await page.waitForURL(/view=45\d,\d,0/);
    await page.mouse.wheel(0, 300);
    await page.waitForURL(/view=.*,-\d$/);
    await page.goto(`${server.address}#seed=1234&view=0,0,-7`);
    await player.sees("#legend", "Zoom in for slime chunks");
    await player.sees("#scale", "10,000 blocks");
    await page.goto(`${server.address}#seed=1234&view=0,0,3`);
    await player.press("Zoom in");
    await player.sees("#scale", "5 blocks");
    await player.type("Go to", "40000000 0");
    await player.press(/^Go$/);
    await player.sees("#go .error", "beyond the world border");
  },
);

play(
  "farms are listed, chosen, dragged, copied, saved and printed",
  "#seed=1234",
  async (player, page) => {
    await player.search("Find the best farms");
    const farms = await player.agreesWith("farm", "--seed", "1234");
    for (const [i, text] of (await player.rows()).entries())
      assert.match(
        text,
        new RegExp(
          `^${i + 1} ${withCommas(farms[i].blocks)} blocks .*Stand at ${farms[i].block_x}, ${farms[i].block_z}$`,
        ),
      );
    assert.equal(
      String(await player.downloaded("VoxelMap")),
      run("farm", "--seed", "1234", "--format", "voxelmap").stdout,
    );

    await page.locator(".pin", { hasText: /^2$/ }).click();
    await player.sees("#rows [aria-current=true]", "10,122 blocks");
    await player.press("10,453");
    await player.sees("#card", "10,453 spawning blocks");
    assert.equal(await player.copied("Copy coordinates"), "621 -39 -2040");
    assert.equal(await player.copied("Copy teleport"), "/spreadplayers 621 -2040 0 1 false @s");
    await player.press("44 chunks to dig");
    await player.isAccessible();
    await player.mapIsDrawn();
    const picture = await player.downloaded("Picture");
    assert.deepEqual(
      [String(picture.subarray(1, 4)), picture.readUInt32BE(16)],
      ["PNG", 1280 - 372],
    );
    assert.ok(picture.length > 20_000);

    await page.emulateMedia({ media: "print" });
    assert.deepEqual(
      [await page.isVisible("#panel"), await page.isVisible("#plan-drawing")],
      [false, true],
    );
    const plan = run("farm", "--seed", "1234", "--top", "1", "--format", "plan").stdout;
    const digs = [...plan.matchAll(/^ *\d+ +\S+ +(\S+) +(\S+) +(\d+) +(\d+%)/gm)].map((match) =>
      match.slice(1).join(" "),
    );
    const printed = await page.locator("#dig-rows tr").evaluateAll((rows) =>
      rows.map((row) =>
        [...row.cells]
          .slice(1)
          .map((cell) => cell.innerText.replace(" ", ""))
          .join(" "),
      ),
    );
    assert.deepEqual(printed, digs);
    await page.emulateMedia({ media: "screen" });

    const { x, y } = await page.locator(".stand").boundingBox();
    await player.dragAndHold([x + 12, y + 12], -100, 40);
    const blocks = rowsOf(
      run("farm", "--seed", "1234", "--blocks", "--radius", "0", "--center=571,-2020").stdout,
    )[0].blocks;
    await player.sees(
      "#card",
      new RegExp(`${withCommas(blocks)} spawning blocks.*571, -39, -2020`, "s"),
    );
    await page.mouse.up();
    await page.waitForURL(/stand=571,-2020/);
  },
);

play(
  "floors, height, ranges and a point count as their options do",
  `#seed=${darkSeed}`,
  async (player, page) => {
    await page.getByText("Floors and range").click();
    await player.type("feet at y", "-63, -30");
    await player.type("Your height", "10");
    await player.type("Despawn range", "100");
    await player.type(/^Spawn range/, "6");
    await page.getByLabel("At a point").check();
    await player.type("Around x, z", "XYZ: -4600.5 / 64.0 / 1400.5");
    await player.type("Within blocks", "900");
    await player.type("How many", "3");
    await player.search("Find the best farms");
    await player.agreesWith(
      "farm",
      `--seed=${darkSeed}`,
      "--floors=-63,-30",
      "--height=10",
      "--range=100",
      "--spawn-range=6",
      "--blocks",
      "--center=-4601,1400",
      "--radius=900",
      "--shape=circle",
      "--top=3",
    );
    await player.sees("#legend", "No slimes at y = -63");
    await player.isAccessible();
    await player.type("Your height", "11");
    await player.sees("#outdated", "settings have changed");
  },
  { colorScheme: "dark" },
);

play(
  "long work shows how far it is, can be stopped, and leaves the map alive",
  "#seed=1234&where=world",
  async (player, page) => {
    await player.press("Find the best farms");
    await player.sees("#work-left", /About .* left/);
    await player.sees("#results-title", "The best so far");
    await player.sees("#rows li", "blocks");
    await Promise.all([page.waitForResponse("**/api/tile"), player.press("Zoom out")]);
    await player.press("Stop");
    await player.sees("#results-title", "10 farms, before it was stopped");
    await player.sees("#result-notes", "did not finish");
    assert.equal(run("verify", write("stopped.csv", await player.downloaded("CSV"))).status, 0);
  },
);

play(
  "a pattern is drawn, and found in this world and in new ones",
  "#seed=1234",
  async (player, page) => {
    await page.getByRole("tab", { name: "Pattern" }).click();
    await player.press("Row 1, column 3");
    await player.press("Row 2, column 3");
    await player.press("Row 2, column 3");
    await page.getByLabel("Turned too").check();
    await player.search("Find the pattern");
    await player.agreesWith(
      "solve",
      "--seed",
      "1234",
      "--pattern",
      "###/##.",
      "--rotate",
      "--center",
      "spawn",
      "--blocks",
    );
    await player.isAccessible();

    await page.getByLabel("Turned too").uncheck();
    await player.press("4×4");
    await page.getByLabel("Look in").selectOption("at");
    await player.type("Place, as", "992, 560");
    await player.search("Find the pattern");
    const seeds = rowsOf(run("solve", "--pattern", "4x4", "--at", "62,35", "--limit", "20").stdout);
    assert.deepEqual(
      (await player.rows()).map((text) => /Seed (\d+)/.exec(text)[1]),
      seeds.map((row) => row.seed),
    );
    assert.equal(await player.copied("Copy seed"), seeds[0].seed);

    await player.type("Place, as", "900, 560");
    await player.search("Find the pattern");
    await player.sees("#empty", "as near as can be");
    await page.getByLabel("Look in").selectOption("near");
    await player.press("3×3");
    await player.search("Find the pattern");
    await player.agreesWith(
      "solve",
      "--pattern",
      "3x3",
      "--blocks",
      "--center",
      "900,560",
      "--nearest",
      "10",
      "--count",
    );
  },
);

play(
  "a new world comes from the table at once, or from a hunt",
  "#tab=hunt",
  async (player, page) => {
    const known = rowsOf(run("shipped", "best-farms.csv").stdout)[3];
    await player.press(`${withCommas(known.blocks)} blocks`);
    await player.sees("#card", `${withCommas(known.blocks)} spawning blocks`);
    assert.equal(await player.copied("Copy seed"), known.seed);
    await player.isAccessible();
    await player.press("Open this world");
    await player.sees("#world-line", `Spawn near ${known.spawn_x}, ${known.spawn_z}`);

    await page.goBack();
    await player.type("Seconds", "1");
    await player.search("Hunt for seeds");
    const csv = String(await player.downloaded("CSV"));
    assert.equal(run("verify", write("hunted.csv", csv)).status, 0);
    const [best] = rowsOf(csv);
    await player.sees("#card", best.seed);
    await player.search("Move the spawn here");
    await player.agreesWith(
      "worlds",
      `--seed=${best.seed}`,
      `--farm=${best.block_x},${best.block_z}`,
    );
  },
);

play("marked and pasted chunks give the seed", "#tab=crack", async (player, page) => {
  await player.sees("#tally", "0 slime chunks. You need about 15 more.");
  const spot = await player.placeOnMap(40, 40);
  await page.mouse.click(...spot);
  await player.sees("#tally", "1 slime chunk. You need about 14 more.");
  await page.mouse.click(...spot);
  await player.sees("#tally", "0 slime chunks and 1 without");
  await player.type("paste your notes", `1 2\n${markup}`);
  await player.press(/^Add$/);
  await player.sees("[data-option=chunks] .error", /^Line 2: /);
  await player.press("Clear all");

  const notes = `${root}/data/seen-slime.txt`;
  await player.type("paste your notes", fs.readFileSync(notes, "utf8"));
  await page.getByLabel("left blank").check();
  await player.search("Find the seed");
  await player.sees("#tally", "30 slime chunks. That is enough");
  write("chunks.csv", await player.downloaded("Your chunks"));
  await player.agreesWith("crack", notes, "--full-seeds");
  await player.press("-5025562857975149833");
  assert.equal(await player.copied("Copy seed"), "-5025562857975149833");
  await player.isAccessible();
  await player.search("Which chunks");
  await player.agreesWith("crack", notes, "--full-seeds", "--suggest", "10");
});

play("notes are read again as blocks, and may say no", "#tab=crack", async (player, page) => {
  await player.type("paste your notes", "160 320 yes\n-17 40 no\n500 500 by the river");
  await player.press(/^Add$/);
  await player.sees("#tally", "2 slime chunks and 1 without");
  await player.sees("#assumed", /^Line 3: .*remark/);
  await page.getByLabel("Bare numbers").check();
  await page.waitForURL(/slime=10,20\+31,31&not=-2,2(&|$)/);
  await player.press("Find the seed");
  await player.sees("#crack .error", "too many to list");
  await player.press("Clear all");
  await page.locator("#crack .error").waitFor({ state: "detached" });
  await player.type("paste your notes", "100 30 -200");
  await player.press(/^Add$/);
  await player.sees("#crack .error", "put the line “x y z” above them");
});

play(
  "each tab keeps its results, and says when they are old",
  "#seed=1234",
  async (player, page) => {
    const open = (name) => page.getByRole("tab", { name }).click();
    await player.search("Find the best farms");
    await open("Pattern");
    await player.search("Find the pattern");
    await page.getByText("Version and server").click();
    await player.type("slime seed", "  seed-slime: 5");
    await player.sees("#version-now", "26.2, default, slime seed");
    await player.sees("#outdated", "settings have changed");
    await open("New world");
    await player.sees("#outdated", "for the usual settings");
    await player.type("slime seed", "");
    await open("Farms");
    await player.sees("#rows li", "10,453");
    assert.equal(await page.isVisible("#outdated"), false);
    await player.type("Seed of your", "5");
    await open("Pattern");
    assert.equal(await page.isVisible("#results"), false);
  },
);

play(
  "reload and Back return to the world, the place and the question",
  "#seed=1234",
  async (player, page) => {
    await player.search("Find the best farms");
    await player.press("10,122");
    await player.sees("#card", "10,122 spawning");
    const address = page.url();
    await page.evaluate(() => sessionStorage.clear());
    await page.reload();
    await player.sees("#card", "10,122 spawning");
    await player.sees("#rows [aria-current=true]", "10,122");
    assert.equal(page.url(), address);
    await player.type("Seed of your", "5");
    await page.locator("#results").waitFor({ state: "hidden" });
    await page.goBack();
    await player.sees("#card", "10,122 spawning");
    assert.equal(await page.inputValue("#seed"), "1234");
    await page.goBack();
    await page.locator("#card").waitFor({ state: "hidden" });
    assert.equal((await player.rows()).length, 10);
  },
);

play(
  "an error stands beside its field, without the words of a terminal",
  "",
  async (player, page) => {
    await player.press("Find the best farms");
    await player.sees("[data-option~=seed] .error", "Type a seed first");
    await player.type("Seed of your", "1,234");
    await player.sees("[data-option~=seed] .error", "Take the seed exactly as it is typed");
    assert.equal(await page.locator(".error:visible").count(), 1);
    await player.type("Seed of your", "1234");
    await player.type("How many", "lots");
    await player.press("Find the best farms");
    await player.sees("[data-option=top] .error", "The number must be a whole number");
    await page.getByText("Floors and range").click();
    await player.type("feet at y", "64");
    await player.sees(
      "[data-option=floors] .error",
      "Each floor must be a whole number from -63 to 39, not 64.",
    );
    await player.isAccessible();
    await player.type("feet at y", "");
    await page.locator("[data-option=floors] .error").waitFor({ state: "detached" });
    await page.goto(server.address.replace(/token=./, "token="));
    await player.sees("#trouble", "out of date");
  },
);

play(
  "it works by keyboard, in a narrow window",
  "",
  async (player, page) => {
    const tabTo = async (selector) => {
      for (let i = 0; i < 60 && !(await page.locator(`${selector}:focus`).count()); ++i)
        await page.keyboard.press("Tab");
      assert.equal(await page.locator(`${selector}:focus`).count(), 1);
    };
    await tabTo("#seed");
    await page.keyboard.type("1234\n");
    await tabTo("#farms .primary");
    await page.keyboard.press("Enter");
    await player.sees("#results-title", "10 farms");
    await tabTo("#rows button");
    await page.keyboard.press("Enter");
    await player.sees("#card", "10,453");
    await tabTo(".stand");
    await page.keyboard.press("Shift+ArrowRight");
    await player.sees("#card", "637, -39, -2040");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
    await player.isAccessible();
    await page.keyboard.press("Escape");
    await tabTo("#map");
    await page.keyboard.press("Enter");
    await player.sees("#card", "10,453");
    await tabTo("#tab-farms");
    await page.keyboard.press("ArrowRight");
    await player.sees("#clusters", "Find the largest clusters");
  },
  { viewport: { width: 380, height: 740 } },
);
