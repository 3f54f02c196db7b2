// What the map's server lets through, and what it refuses.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { levelDat, rowsOf, run, scratch, startProgram, write } from "./support.js";

const isUnderWine = process.env.PIPELINE_BENCH_RUNNER !== undefined;
const longSearch = { command: "farm", seed: "1", world: "on", floors: "-63", range: "128,127" };
let server;
before(async () => (server = await startProgram(["map", "--no-browser", "--backend", "cpu"])));
after(() => server.stop());

/** With any headers at all, which fetch would not allow. */
async function send(path, headers, body = "{}", method = "POST") {
  const request = http.request({
    host: "127.0.0.1",
    port: server.port,
    path,
    method,
    agent: false,
    headers: { "X-Token": server.token, ...headers },
  });
  request.on("error", () => {});
  request.end(method === "POST" ? body : undefined);
  const [response] = await once(request, "response");
  response.resume();
  return response;
}

async function errorOf(name, fields) {
  const response = await server.ask(name, fields);
  assert.equal(response.status, 400);
  return (await response.json()).error;
}

async function lastNews(response) {
  return JSON.parse((await response.text()).trim().split("\n").pop());
}

test("a search has the bytes of the command line", async () => {
  const { end, rows } = await lastNews(
    await server.ask("search", { command: "farm", seed: "1234" }),
  );
  assert.equal(end.files.csv, run("farm", "--seed", "1234").stdout);
  assert.equal(end.files.xaero, run("farm", "--seed", "1234", "--format", "xaero").stdout);
  assert.deepEqual(rows[0].block, { x: 621, z: -2040 });
});

test("a tile has the slime chunks and the biomes of the command line", async () => {
  const seed = "-205665648088518105";
  const bytes = new Uint8Array(
    await (await server.ask("tile", { seed, at: "-4096,1536", side: "128" })).arrayBuffer(),
  );
  assert.deepEqual([bytes[0], bytes[1], bytes.length], [128, 8, 2 + 2 * 128 * 128 + 64]);
  const slime = [...bytes.subarray(-64)].map((byte) => ".#"[byte]).join("");
  assert.equal(
    slime,
    run("show", `--seed=${seed}`, "--at=-256,96", "--size", "8x8").stdout.replaceAll("\n", ""),
  );

  const corner = { x: -4224, z: 1536 };
  const edge = new Uint8Array(
    await (
      await server.ask("tile", { seed, at: `${corner.x},${corner.z}`, side: "128" })
    ).arrayBuffer(),
  );
  const blocks = Array.from(
    { length: 128 * 128 },
    (_, i) => `${corner.x + (i % 128)},-63,${corner.z + (i >> 7)}\n`,
  );
  write("blocks.csv", blocks.join(""));
  const biomes = rowsOf(run("biomes", `--seed=${seed}`, "blocks.csv").stdout).map(
    (row) => row.biome,
  );
  assert.equal(new Set(biomes).size, 2);
  assert.deepEqual(
    biomes,
    blocks.map((_, i) => ["other", "mushroom_fields", "deep_dark"][edge[2 + 2 * i] >> 3]),
  );
});

test("data needs the token, and every request our own Host and Origin", async () => {
  assert.match(server.address, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
  const own = `127.0.0.1:${server.port}`;
  assert.equal((await send("/api/saves", { Origin: `http://${own}` })).statusCode, 200);
  assert.equal((await send("/api/saves", { Host: `localhost:${server.port}` })).statusCode, 200);
  const strangers = [
    { "X-Token": "" },
    { "X-Token": "0".repeat(32) },
    { Host: `example.test:${server.port}` },
    { Origin: "http://example.test" },
    { Origin: "null" },
    { Origin: "http://127.0.0.1:1" },
  ];
  for (const name of [
    "saves",
    "world",
    "tile",
    "plan",
    "place",
    "chunks",
    "shipped",
    "device",
    "search",
    "stop",
    "drop",
  ])
    for (const headers of strangers)
      assert.equal((await send(`/api/${name}`, headers)).statusCode, 403, name);
  assert.equal((await send("/", { Host: "example.test" }, "", "GET")).statusCode, 403);
});

test("it listens on loopback alone", { skip: isUnderWine }, () => {
  const port = Number(server.port).toString(16).toUpperCase().padStart(4, "0");
  const sockets = ["tcp", "tcp6"]
    .filter((name) => fs.existsSync(`/proc/net/${name}`))
    .flatMap((name) => fs.readFileSync(`/proc/net/${name}`, "utf8").split("\n"));
  const listening = sockets
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => fields[1]?.endsWith(`:${port}`) && fields[3] === "0A");
  assert.deepEqual(
    listening.map((fields) => fields[1]),
    [`0100007F:${port}`],
  );
});

test("the page has a strict policy, and only its own files are served", async () => {
  const page = await send("/", {}, "", "GET");
  assert.match(
    page.headers["content-security-policy"],
    /^default-src 'none'; script-src 'self'; style-src 'self';.*frame-ancestors 'none'$/,
  );
  assert.equal((await send("/leaflet.min.js", {}, "", "GET")).statusCode, 200);
  write("secret.js", "1");
  for (const path of ["/secret.js", "/../secret.js", `/${scratch}/secret.js`, "/api/saves"])
    assert.equal((await send(path, {}, "", "GET")).statusCode, 404);
});

test("no field can name a file to read or to write", async () => {
  const save = write("elsewhere/level.dat", levelDat("Elsewhere", 5n));
  assert.match(await errorOf("world", { save }), /no longer known/);
  const asText = await (await server.ask("world", { seed: "elsewhere" })).json();
  assert.equal(asText.seed, JSON.parse(run("info", "--seed-text", "elsewhere").stdout).seed);
  const files = fs.readdirSync(scratch);
  const fields = {
    command: "farm",
    seed: "1",
    top: "1",
    output: "out.csv",
    "run-dir": "run",
    stats: "stats",
    seeds: save,
  };
  assert.equal((await lastNews(await server.ask("search", fields))).rows.length, 1);
  assert.deepEqual(fs.readdirSync(scratch), files);
});

test("what is past a limit is refused", async () => {
  assert.equal((await send("/api/world", { "Content-Length": 5 << 20 }, "")).statusCode, 413);
  assert.equal((await send("/api/world", { "Transfer-Encoding": "chunked" }, "")).statusCode, 413);
  assert.equal(
    (await send("/api/world", { "Content-Encoding": "gzip" }, gzipSync("{}"))).statusCode,
    413,
  );
  for (const body of ["[".repeat(1e6), '{"seed":1}', "", "[]"])
    assert.equal((await send("/api/world", {}, body)).statusCode, 400);
  assert.equal((await send("/api/drop?level=99", {}, "short")).statusCode, 400);
  assert.match(
    await errorOf("tile", { seed: "1", at: "0,0", side: "262144" }),
    /from 16 to 131072/,
  );
  assert.match(await errorOf("tile", { seed: "1", at: "8,0", side: "48" }), /power of two/);
  assert.match(await errorOf("search", { command: "farm", seed: "1", top: "1001" }), /--top.*1000/);
  assert.match(
    await errorOf("search", { command: "farm", seed: "1", radius: "30000001" }),
    /--radius/,
  );
  assert.match(await errorOf("search", { command: "slurm" }), /no command/);
  assert.match(await errorOf("chunks", { chunks: "1 2\n".repeat(5001) }), /at most 5,000/);
});

test("two searches run at once, and one that is stopped or left makes room", async () => {
  const leaving = new AbortController();
  const left = await server.ask("search", longSearch, { signal: leaving.signal });
  const stopped = await server.ask("search", { ...longSearch, id: "second" });
  assert.deepEqual([left.status, stopped.status], [200, 200]);
  const refused = await server.ask("search", longSearch);
  assert.equal(refused.status, 429);
  assert.match((await refused.json()).error, /2 searches are running/);

  leaving.abort();
  let third;
  for (let tries = 0; tries < 60 && third?.status !== 200; ++tries)
    third = await server.ask("search", { command: "farm", seed: "1", radius: "10" });
  assert.equal((await lastNews(third)).end.complete, true);
  await server.ask("stop", { id: "second" });
  const { end } = await lastNews(stopped);
  assert.deepEqual([end.complete, end.stopped], [false, true]);
});

test("a port that is taken is an error", () => {
  const second = run("map", "--no-browser", "--port", server.port);
  assert.equal(second.status, 1);
  assert.match(second.stderr, new RegExp(`port ${server.port}, which is taken`));
});

test(
  "it opens the browser at its world, and Ctrl-C ends it well during a search",
  { skip: isUnderWine },
  async () => {
    fs.chmodSync(
      write(
        "bin/xdg-open",
        `#!/bin/sh\necho "$1" >${scratch}/opening && mv ${scratch}/opening ${scratch}/opened\n`,
      ),
      0o755,
    );
    const own = await startProgram(
      ["map", "--seed", "gargamel", "--minecraft", "1.20", "--backend", "cpu"],
      { PATH: `${scratch}/bin:${process.env.PATH}` },
    );
    assert.match(own.address, /#seed=-1623774494&minecraft=1.20$/);
    for (let tries = 0; tries < 200 && !fs.existsSync(`${scratch}/opened`); ++tries)
      await sleep(50);
    assert.equal(fs.readFileSync(`${scratch}/opened`, "utf8"), `${own.address}\n`);
    assert.equal((await own.ask("search", longSearch)).status, 200);
    assert.equal(await own.stop(), 0);
  },
);
