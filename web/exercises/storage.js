// The reader's answers, in the browser and in a file. docs/site.md describes both formats.

/** @typedef {{text: string | null, passed: boolean, earlier?: string}} Answer null is the starter */

const [PREFIX, FORMAT, VERSION] = ["ols-course:answer:", "ols-course-answers", 1];
const MAX_FILE_BYTES = 5_000_000;
const NOT_KEPT = "Your work is still in this page, but will go when you leave it. Press “Save all answers” first.";

/** What could not be stored. It still goes into a saved file. @type {Map<string, Answer>} */
const unsaved = new Map();

/** @param {any} value @returns {value is Answer} */
function isAnswer(value) {
  const text = value?.text === null || typeof value?.text === "string";
  return text && typeof value.passed === "boolean" && ["string", "undefined"].includes(typeof value.earlier);
}

/** @param {string} name @returns {any} what is stored, as it is; undefined if it cannot be read */
function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return undefined;
  }
}

/** @param {string} name @returns {Answer | undefined} */
export function read(name) {
  const { version, ...answer } = stored(name) ?? {};
  return unsaved.get(name) ?? (version === VERSION && isAnswer(answer) ? answer : undefined);
}

/** @param {string} name @param {Answer} answer @returns {string} what went wrong, or nothing */
export function write(name, answer) {
  unsaved.set(name, answer);
  try {
    const [old, key] = [stored(name), PREFIX + name];
    if (old?.version > VERSION) return `A newer edition of the course stored an answer here. Reload to get it. ${NOT_KEPT}`;
    if (old !== null && !isAnswer(old)) localStorage.setItem(`ols-course:damaged:${name}`, localStorage.getItem(key) ?? "");
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...answer }));
  } catch {
    return `This browser's storage is full or blocked. ${NOT_KEPT}`;
  }
  unsaved.delete(name);
  return "";
}

/** Put another answer in place, and keep the one it displaces. @param {string} name @param {Answer} answer */
export function replace(name, answer) {
  const old = read(name);
  const earlier = old?.text && old.text !== answer.text ? old.text : (old?.earlier ?? answer.earlier);
  return write(name, { text: answer.text, passed: answer.passed, earlier });
}

function names() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return [...keys.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()];
  } catch {
    return [...unsaved.keys()];
  }
}

export function toFile() {
  const answers = Object.fromEntries(names().sort().map((name) => [name, read(name)]));
  return JSON.stringify({ format: FORMAT, version: VERSION, answers }, null, 2);
}

/** Check the whole file, and only then take its answers. @param {File} file @returns {Promise<string>} */
export async function fromFile(file) {
  const refused = (/** @type {string} */ why) => `${why} Nothing was loaded, and your answers are as they were.`;
  if (file.size > MAX_FILE_BYTES) return refused("That file is over 5 MB, which is too large to be saved answers.");
  const content = await new Response(file).json().catch(() => null);
  if (content?.format !== FORMAT) return refused("That is not a file of answers saved from this course, or it is damaged.");
  if (content.version > VERSION) return refused("That file is from a newer edition of the course.");
  const { version, answers } = content;
  if (version !== VERSION || answers?.constructor === Array || Object(answers) !== answers) return refused("That file is damaged.");
  const entries = Object.entries(answers);
  const bad = entries.find(([, answer]) => !isAnswer(answer));
  if (bad) return refused(`The answer to “${bad[0].slice(0, 40)}” in that file is damaged.`);
  const written = entries.filter(([, answer]) => answer.text !== null);
  const displaced = written.filter(([name, { text }]) => (read(name)?.text ?? text) !== text).length;
  const fault = written.map(([name, answer]) => replace(name, answer)).find(Boolean);
  const kept = `${displaced} replaced different work, which “Bring back my earlier answer” restores.`;
  return [`Loaded ${written.length} answer(s).`, displaced && kept, fault].filter(Boolean).join(" ");
}
