// What each dialog asks, and what comes of the answer.

import { ask } from "./dialog.js";
import { download, fileNameFor, openOrAsk, pickFile, stamp } from "./files.js";
import { showError } from "./notice.js";
import { player } from "./player.js";
import { session } from "./remote.js";
import { fromText } from "./sources.js";
import { capitalised, element, grouped, setText } from "./words.js";

/** Typed at the end of a download's name, it chooses the format. */
const EXTENSION = /\.(rle|mc|pbm|cells)$/i;

function randomSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

export function askNew() {
  player.perform(async () => {
    const [rule, size, edges, density] = await session.call("setup");
    ask("new-dialog", { rule, size, edges, density }, async ({ rule, size, edges, density }) => {
      let isFilling = false;
      player.leave();
      await player.attempt(async () => {
        await session.call("choose", rule, size, edges, density, randomSeed());
        // With no time, this does a small pattern whole, and only begins a large one.
        isFilling = (await session.call("fill", -1)) !== undefined;
      });
      // The dialog has shown any fault in its fields. It closes now, so that Stop can be reached.
      if (isFilling) player.perform(fill);
    });
  });
}

export function refill() {
  player.perform((signal) => session.call("chooseSoup", randomSeed()).then(() => fill(signal)));
}

/** @param {AbortSignal} signal */
function fill(signal) {
  return player.inSlices(
    (time) => session.call("fill", time),
    (done) => `Filling: ${done}%`,
    signal,
  );
}

export function askRule() {
  ask("rule-dialog", { rule: player.status?.rule ?? "" }, ({ rule }) =>
    player.attempt(() => session.call("setRule", rule.trim())),
  );
}

export function askGeneration() {
  ask("go-dialog", {}, async ({ generation }) => {
    const target = await session.call("parseCount", generation);
    const earliest = player.status?.earliestGeneration ?? 0n;
    if (target < earliest) throw new Error(`The earliest generation is ${grouped(earliest)}.`);
    player.leaveFor((signal) => player.travel(target, signal));
  });
}

export function askStamp() {
  ask("stamp-dialog", {}, ({ code }) => stamp(fromText(code, `“${code.slice(0, 40)}”`)));
  element("stamp-file", HTMLButtonElement).onclick = () => {
    element("stamp-dialog", HTMLDialogElement).close();
    pickFile((file) => stamp(file).catch(showError));
  };
}

export function askText() {
  ask("paste-dialog", {}, ({ text }, button) => {
    if (button === "stamp") return stamp(fromText(text));
    player.leave();
    return player.attempt(() => openOrAsk(fromText(text)));
  });
}

export function askDownload() {
  player.running = undefined;
  player.perform(async () => {
    const best = await session.call("bestFormat");
    const values = { stem: fileNameFor(player.about?.name ?? ""), format: best };
    const form = ask("download-dialog", values, ({ stem, format }) =>
      player.attempt(async () => {
        const extension = extensionOf(format);
        const name = stem.replace(EXTENSION, "") + extension;
        download(await session.call("save", format), name);
      }),
    );
    form.format.onchange = () => advise(form.format.value, best).catch(showError);
    form.stem.oninput = () => {
      const typed = EXTENSION.exec(form.stem.value)?.[0].toLowerCase();
      const option = [...form.format.options].find(({ value }) => extensionOf(value) === typed);
      if (!option) return;
      option.selected = true;
      form.format.onchange();
    };
    await advise(best, best);
  });
}

/** @param {string} format */
function extensionOf(format) {
  return `.${{ macrocell: "mc", plaintext: "cells" }[format] ?? format}`;
}

/**
 * @param {string} format
 * @param {string} best
 */
async function advise(format, best) {
  const advice = (await session.call("warningsFor", format)).map((it) => `${capitalised(it)}.`);
  if (best !== "rle") {
    const risk = "as RLE, it may be too large to save or to open again";
    advice.unshift(`Choose ${extensionOf(best)} for a pattern with so many live cells: ${risk}.`);
  }
  setText("download-advice", advice.join(" "));
}
