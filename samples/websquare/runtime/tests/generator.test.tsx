import assert from "node:assert/strict";
import { test } from "node:test";
import * as w2 from "#runtime";
import { show } from "./support.tsx";

async function showQuestions(onclick?: w2.Handler) {
  const shown = await show(
    <w2.Generator id="questions" tag="ul">
      <w2.Group tag="li">
        <w2.Text id="title" value="Untitled" />
        <w2.Button id="drop" ev={{ onclick }} />
        <w2.Generator id="answers">
          <w2.Input id="answer" />
        </w2.Generator>
      </w2.Group>
    </w2.Generator>,
  );
  return { ...shown, questions: shown.page.find("questions", w2.GeneratorControl) };
}

test("a generator's rows can be filled at once, and each has its own values", async () => {
  const { questions, texts, settle } = await showQuestions();
  assert.deepEqual(texts("li"), []);
  assert.deepEqual([questions.insertChild(), questions.insertChild(7), questions.insertChild(0)], [0, 1, 0]);
  assert.equal(questions.getChild(1, "title").getValue(), "Untitled");
  questions.getChild(0, "title").setValue("Size");
  questions.getChild(2, "title").setValue("Colour");
  await settle();
  assert.deepEqual(texts("ul > li > span"), ["Size", "Untitled", "Colour"]);
});

test("a handler learns its row's present index, and a removed row takes its inner rows along", async () => {
  const { questions, page, click, type, settle } = await showQuestions(function (this: w2.Control) {
    assert.equal(this.getGeneratedComponent("drop"), this);
    this.getGenerator().removeChild(this.getGeneratedIndex());
  });
  const before = page.members.size;
  for (const at of [0, 1, 2]) questions.getChild(questions.insertChild(at), "answers").insert();
  await settle();
  await type("li:last-child input", "blue");
  await click("li:nth-child(1) button");
  await click("li:nth-child(1) button");
  const answer = questions.getChild(0, "answers").getChild(0, "answer");
  assert.deepEqual([questions.getLength(), answer.getValue(), answer.getOriginalID()], [1, "blue", "answer"]);
  assert.equal(w2.engine(page).$p.getComponentById(answer.getID()), answer);
  questions.removeAll();
  assert.equal(page.members.size, before);
});
