// Connects the parts of the page, and opens the first pattern.

import { guardDoubleClicks } from "./clicks.js";
import { listenToClipboard } from "./clipboard.js";
import { commands, connectButtons } from "./commands.js";
import { editor } from "./editor.js";
import { listenForDrops } from "./files.js";
import { Gestures } from "./gestures.js";
import { keepWork } from "./keeper.js";
import { listenToKeys } from "./keys.js";
import { connectMenus } from "./menus.js";
import { watchOutcome } from "./outcome.js";
import { connectPanels } from "./panels.js";
import { board, player } from "./player.js";
import { session } from "./remote.js";
import { all } from "./words.js";

/** It fails if the library cannot be loaded. */
export async function start() {
  connectMenus(await session.call("builtinNames"));
  connectButtons();
  connectPanels();
  listenToKeys(commands);
  listenToClipboard();
  listenForDrops();
  new Gestures(board, player.view, editor, () => player.refresh());
  guardDoubleClicks(board);
  watchOutcome();
  keepWork();
  for (const part of all("[inert]")) part.inert = false;
}
