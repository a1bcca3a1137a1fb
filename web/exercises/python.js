// Ask the worker for a verdict, one answer at a time, and end it if an answer runs too long.

import { address } from "../dom.js";

/** @typedef {{correct: boolean, message: string, output?: string, traceback?: string}} Result */

const SECONDS = 10;

/** @type {Worker | null} */
let worker = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Rejects if Python cannot be started, which is no verdict on the answer.
 * @param {string} name
 * @param {string} text
 * @param {(words: string, share?: number) => void} progress
 * @returns {Promise<Result>}
 */
export function check(name, text, progress) {
  const result = queue.then(() => ask(name, text, progress));
  queue = result.catch(() => {});
  return result;
}

/** @type {typeof check} */
function ask(name, text, progress) {
  return new Promise((resolve, reject) => {
    const mine = (worker ??= new Worker(address("_static/web/worker.js"), { type: "module" }));
    let timer = 0;
    /** A static site cannot share memory with a worker, so ending it is the only way to interrupt. */
    function end() {
      clearTimeout(timer);
      mine.terminate();
      worker = null;
    }
    /** @param {string} why */
    function stopped(why) {
      end();
      resolve({ correct: false, message: `Stopped. ${why}` });
    }
    mine.onerror = () => (end(), reject(new Error("its script did not load")));
    mine.onmessage = ({ data }) => {
      if (data.loading) progress(data.loading, data.share);
      else if (data.running) {
        progress("Running…");
        timer = setTimeout(stopped, 1000 * SECONDS, `Your code ran for ${SECONDS} seconds. Is there a loop that never ends?`);
      } else if (data.result) {
        clearTimeout(timer);
        resolve(data.result);
      } else if (timer) stopped(`Your code brought Python down: ${data.failure}`);
      else {
        end();
        reject(new Error(data.failure));
      }
    };
    mine.postMessage({ name, text });
  });
}
