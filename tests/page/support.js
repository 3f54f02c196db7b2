// Starts the program and a browser, and writes saves. $PIPELINE_BENCH names the program, and
// $PIPELINE_BENCH_RUNNER what runs it, such as wine.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = path.resolve(process.env.PIPELINE_BENCH ?? `${root}/build/pipeline_bench`);
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "page-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

const launch = [process.env.PIPELINE_BENCH_RUNNER, program].filter(Boolean);
const home = { HOME: scratch, USERPROFILE: scratch, APPDATA: scratch };

export function run(...words) {
  return spawnSync(launch[0], [...launch.slice(1), ...words], {
    encoding: "utf8",
    cwd: scratch,
    env: { ...process.env, ...home },
  });
}

/** As a user would run what the page shows. */
export function runLine(line) {
  const script = `"$@" ${/^(?:\.\\)?pipeline_bench (.*)/.exec(line)[1]}`;
  return spawnSync("bash", ["-c", script, "bash", ...launch], { encoding: "utf8", cwd: scratch })
    .stdout;
}

export function rowsOf(csv) {
  const [names, ...rows] = csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, row[i]])));
}

export async function startProgram(words = ["map", "--no-browser"], environment = {}) {
  const child = spawn(launch[0], [...launch.slice(1), ...words], {
    cwd: scratch,
    env: { ...process.env, ...home, ...environment },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(child, "exit");
  const [address] = await Promise.race([
    once(readline.createInterface(child.stdout), "line"),
    ended,
  ]);
  const url = new URL(address);
  const token = url.searchParams.get("token");
  return {
    address,
    token,
    child,
    port: url.port,
    ask: (name, fields, options = {}) =>
      fetch(`${url.origin}/api/${name}`, {
        method: "POST",
        headers: { "X-Token": token },
        body: JSON.stringify(fields),
        ...options,
      }),
    stop: async () => (child.kill("SIGINT"), (await ended)[0]),
  };
}

export async function startBrowser() {
  const { chromium } = await import("playwright-core");
  const found = spawnSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], {
    encoding: "utf8",
  });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? found.stdout.trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** A bigint is a long, a whole number an int, and an array a list of doubles. */
function nbt(value) {
  const sized = (size, fill) => {
    const bytes = Buffer.alloc(size);
    fill(bytes);
    return bytes;
  };
  if (typeof value === "bigint") return [4, sized(8, (bytes) => bytes.writeBigInt64BE(value))];
  if (typeof value === "number") return [3, sized(4, (bytes) => bytes.writeInt32BE(value))];
  if (typeof value === "string")
    return [
      8,
      Buffer.concat([
        sized(2, (bytes) => bytes.writeUInt16BE(Buffer.byteLength(value))),
        Buffer.from(value),
      ]),
    ];
  if (Array.isArray(value))
    return [
      9,
      Buffer.concat([
        Buffer.of(6),
        nbt(value.length)[1],
        ...value.map((real) => sized(8, (bytes) => bytes.writeDoubleBE(real))),
      ]),
    ];
  const tags = Object.entries(value).flatMap(([name, inner]) => [
    Buffer.of(nbt(inner)[0]),
    nbt(name)[1],
    nbt(inner)[1],
  ]);
  return [10, Buffer.concat([...tags, Buffer.of(0)])];
}

export function nbtFile(value) {
  return gzipSync(Buffer.concat([Buffer.of(10, 0, 0), nbt(value)[1]]));
}

export function generation(seed) {
  const generator = {
    type: "minecraft:noise",
    settings: "minecraft:overworld",
    biome_source: { type: "minecraft:multi_noise", preset: "minecraft:overworld" },
  };
  return { seed, dimensions: { "minecraft:overworld": { generator } } };
}

export function levelDat(name, seed, version = "1.21.4") {
  const Data = {
    LevelName: name,
    Version: { Name: version },
    DataVersion: 4189,
    SpawnX: -300,
    SpawnZ: 77,
    Player: { Pos: [900.5, 64, -40.5] },
  };
  return nbtFile({
    Data: seed === undefined ? Data : { ...Data, WorldGenSettings: generation(seed) },
  });
}

/** Returns its path. */
export function write(name, contents) {
  const file = path.join(scratch, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, contents);
  return file;
}
