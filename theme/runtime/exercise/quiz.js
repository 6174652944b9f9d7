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

/** @param {HTMLElement} quiz it hears `ask`, to show itself unanswered, and `recall`, to undo that */
export function wireQuiz(quiz) {
  const memory = stored(quiz, quiz.dataset.name ?? "");
  /** @type {HTMLInputElement[]} */
  const fields = all(quiz, "input[name=answer]");
  /** @type {HTMLDetailsElement} */
  const reveal = one(quiz, ".quiz-reveal");
  const verdict = one(quiz, ".quiz-verdict");
  const given = () =>
    fields.filter((one) => (one.type === "text" ? one.value.trim() : one.checked));

  /** @param {Record<string, unknown>} state its `answer` is a list where there are several */
  function show({ answer, revealed }) {
    for (const field of fields) {
      if (field.type === "text") field.value = typeof answer === "string" ? answer : "";
      else field.checked = [answer].flat().includes(field.value);
    }
    reveal.open = revealed === true && given().length > 0;
  }

  /** @param {Event} event */
  function update({ type }) {
    const answers = given().map((field) => field.value);
    verdict.textContent = (reveal.open && answers.length && verdictOn(fields, given())) || "";
    verdict.classList.toggle("good", verdict.textContent === say("right"));
    if (answers.length || type === "input")
      memory.update({ answer: answers.length > 1 ? answers : answers[0], revealed: reveal.open });
  }

  if (!given().length && memory.read().answer) show(memory.read());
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
