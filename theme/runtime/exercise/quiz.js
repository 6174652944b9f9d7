// A quiz's choices work by CSS alone. This remembers the answer, and gives the verdict.
import { say } from "../config.js";
import { all, languageOf, one } from "../dom.js";
import { decimalMarkOf } from "../numbers.js";
import { stored } from "../storage.js";
import { isAccepted } from "./typed-answer.js";

/** @param {HTMLInputElement} field */
function judge(field) {
  const { accepted = "", tolerance } = field.dataset;
  return isAccepted(field.value, JSON.parse(accepted), Number(tolerance), {
    decimalMark: decimalMarkOf(languageOf(field)),
    shown: field.closest("fieldset")?.textContent,
  });
}

/** @param {HTMLInputElement} field */
const needsANumber = (field) => Boolean(field.dataset.accepted) && judge(field) === undefined;

/**
 * @param {HTMLInputElement[]} fields
 * @param {HTMLInputElement[]} given those that are ticked or filled
 */
function verdictOn(fields, given) {
  const [{ type, dataset }] = given;
  if (type === "radio") return given[0].closest("li")?.querySelector(".feedback")?.textContent;
  if (needsANumber(given[0])) return say("type_a_number");
  const isRight = dataset.accepted
    ? judge(given[0])
    : fields.every((box) => box.checked === box.matches(".right *"));
  return say(isRight ? "right" : "wrong");
}

/** @param {HTMLElement} quiz it hears `ask`, to show itself unanswered, `recall`, to undo that, and `stored`, when what is kept of it may have changed */
export function wireQuiz(quiz) {
  const memory = stored(quiz, quiz.dataset.name ?? "");
  /** @type {HTMLInputElement[]} */
  const fields = all(quiz, "input[name=answer]");
  /** @type {HTMLDetailsElement} */
  const reveal = one(quiz, ".quiz-reveal");
  const verdict = one(quiz, ".quiz-verdict");
  let wasOpen = reveal.open;
  /** What was stored, as this quiz last read or wrote it. */
  let seen = "{}";
  const given = () =>
    fields.filter((one) => (one.type === "text" ? one.value.trim() : one.checked));

  /** @param {Record<string, unknown>} state its `answer` is a list where there are several */
  function show({ answer, revealed }) {
    for (const field of fields) {
      if (field.type === "text") field.value = typeof answer === "string" ? answer : "";
      else field.checked = [answer].flat().includes(field.value);
    }
    reveal.open = revealed === true && given().length > 0;
    wasOpen = reveal.open;
    update();
  }

  /** @param {string[]} [answers] without them, it was only revealed, and what is kept stays */
  function keep(answers) {
    const [last, { version }] = [memory.read(), quiz.dataset];
    const kept = (last.version ?? version) === version ? last : {};
    const answer = answers ? (answers.length > 1 ? answers : answers[0]) : kept.answer;
    // The prediction: what stood there when the answer was first seen, which may be nothing.
    const earlier = kept.first ?? (kept.revealed ? kept.answer : undefined);
    const first = earlier ?? (reveal.open ? (answer ?? []) : undefined);
    const decimalMark = fields[0].dataset.accepted && decimalMarkOf(languageOf(quiz));
    const revealed = answers ? reveal.open : kept.revealed;
    memory.update({ answer, first, revealed, version, decimalMark });
    seen = JSON.stringify(memory.read());
  }

  /** @param {Event} [event] */
  function update(event) {
    const answers = given().map((field) => field.value);
    verdict.textContent = (reveal.open && answers.length && verdictOn(fields, given())) || "";
    verdict.classList.toggle("good", verdict.textContent === say("right"));
    // Showing what was kept opens it too, and that is not the reader's doing.
    if (event?.type === "input") keep(answers);
    else if (reveal.open !== wasOpen) keep(answers.length ? answers : undefined);
    wasOpen = reveal.open;
  }

  if (given().length) keep(given().map((field) => field.value));
  quiz.addEventListener("stored", () => {
    const [kept, before] = [memory.read(), seen];
    seen = JSON.stringify(kept);
    if (seen !== before) show(kept);
  });
  quiz.addEventListener("input", update);
  reveal.addEventListener("toggle", update);
  quiz.addEventListener("submit", (event) => {
    event.preventDefault();
    if (given().some(needsANumber)) verdict.textContent = say("type_a_number");
    else reveal.open = true;
  });
  quiz.addEventListener("ask", () => show({}));
  quiz.addEventListener("recall", () => show(memory.read()));
}
