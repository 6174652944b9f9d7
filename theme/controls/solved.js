// Hands a figure the reader's code that has passed this page's exercises.
import { all, one, pageOf } from "../runtime/dom.js";
import { defineControl } from "../runtime/figure/controls.js";
import { Upload } from "../runtime/inputs/upload.js";

defineControl("solved", (control, { figure }) => {
  const [page, name] = [pageOf(figure), one(control, "input").getAttribute("name") ?? ""];
  function gather() {
    /** @type {import("../runtime/exercise/code-exercise.js").CodeExercise[]} */
    const exercises = all(page, "code-exercise");
    const files = exercises.flatMap(({ spec, passed }) =>
      passed === undefined ? [] : [new Upload(spec.name, new TextEncoder().encode(passed))],
    );
    figure.set({ [name]: files.length ? Upload.together(files) : "" }, { source: "page" });
  }
  page.addEventListener("solved", gather);
  gather();
  return { show() {} };
});
