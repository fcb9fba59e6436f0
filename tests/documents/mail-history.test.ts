import { describe, expect, it } from "vitest";
import { eml, htmlMail, mbox, voicesOf } from "./mail-files.js";
import { readFile } from "./read-file.js";

const read = (content) => readFile("a.eml", content);
const bob = (text) => ["Bob Roe", "2024-05-03", text];
const ann = (text) => ["Ann Lee", "2024-05-02", text];
const ON = "On Thu, May 2, 2024 at 10:00 AM Ann Lee <ann@example.com> wrote:";
const ON_HTML = ON.replace("<", "&lt;");
const OUTLOOK =
  "From: Ann Lee <ann@example.com>\nSent: Thursday, May 2, 2024 10:00 AM\nTo: Bob Roe\nSubject: Q3 budget";
const OUTLOOK_HTML = OUTLOOK.replace("<", "&lt;").replace(/^\w+:/gm, "<b>$&</b>").replaceAll("\n", "<br>");

describe("a quoted message is its writer's", () => {
  async function expectApart(content) {
    const result = await read(content);
    expect([voicesOf(result), result.notices]).toEqual([[bob("No, 60."), ann("It is 40.")], []]);
    expect(result.documents[1]).toMatchObject({ location: "a.eml/quoted message 1", title: "Q3 budget" });
  }

  it.each([
    ON,
    "On Thu, May 2, 2024 at 10:00 AM Ann Lee <\nann@example.com> wrote:",
    "On Thu, May 2, 2024 at 10:00\u202FAM Ann Lee <ann@example.com>\nwrote:",
    "On 2 May 2024, Ann Lee wrote:",
    "2024/5/2 Ann Lee <ann@example.com>",
    "> On May 2, 2024, at 10:00 AM, Ann Lee <ann@example.com> wrote:\n>",
    "Ann Lee wrote on 2024-05-02 10:00:",
    "---- On Thu, 02 May 2024 10:00:00 +0200 Ann Lee <ann@example.com> wrote ----",
    "Am 02.05.24 um 10:00 schrieb Ann Lee:",
    "Am Do., 2. Mai 2024 um 10:00 Uhr schrieb Ann Lee <ann@example.com>:",
    "Ann Lee <ann@example.com> schrieb am Do., 2. Mai 2024, 10:00:",
    "Le jeu. 2 mai 2024 à 10:00, Ann Lee <ann@example.com> a écrit :",
    "El jue, 2 may 2024 a las 10:00, Ann Lee (<ann@example.com>) escribió:",
    "Em qui., 2 de mai. de 2024 às 10:00, Ann Lee <ann@example.com> escreveu:",
    "Il giorno gio 2 mag 2024 alle ore 10:00 Ann Lee <ann@example.com> ha scritto:",
    "Op 2 mei 2024 om 10:00 heeft Ann Lee <ann@example.com> het volgende geschreven:",
    "чт, 2 мая 2024 г. в 10:00, Ann Lee <ann@example.com>:",
    "2024年5月2日(木) 10:00 Ann Lee <ann@example.com>:",
    "2024/05/02 10:00、Ann Lee <ann@example.com>のメール:",
    "Ann Lee <ann@example.com> 于2024年5月2日周四 10:00写道：",
    '在 2024-05-02 10:00:00，"Ann Lee" <ann@example.com> 写道：',
    "2024년 5월 2일 (목) 오전 10:00, Ann Lee <ann@example.com>님이 작성:",
  ])("under %j", (line) => expectApart(eml(`No, 60.\n\n${line}\n> It is 40.\n`)));

  it.each([
    ON,
    `________________________________\n${OUTLOOK}`,
    "-----Original Message-----\nFrom: Ann Lee [mailto:ann@example.com]\nSent: 02 May 2024 10:00\nTo: Bob Roe; Cy\nDoe\nSubject: Q3 budget",
    "---------- Forwarded message ---------\nFrom: Ann Lee <ann@example.com>\nDate: Thu, May 2, 2024 at 10:00 AM\nSubject: Q3 budget\nTo: <bob@example.com>",
    "Von: Ann Lee\nGesendet: Donnerstag, 2. Mai 2024 10:00\nAn: Bob Roe\nBetreff: Q3 budget",
    "De : Ann Lee\nEnvoyé : jeudi 2 mai 2024 10:00\nÀ : Bob Roe\nObjet : Q3 budget",
    "差出人: Ann Lee\n送信日時: 2024年5月2日 10:00\n宛先: Bob Roe\n件名: Q3 budget",
    "发件人：Ann Lee\n发送时间：2024年5月2日 10:00\n收件人：Bob Roe\n主　题：Q3 budget",
  ])("with no marks, under %j", (header) => expectApart(eml(`No, 60.\n\n${header}\n\nIt is 40.\n`)));

  it.each([
    `<div class="gmail_quote"><div class="gmail_attr">${ON_HTML}<br></div><blockquote class="gmail_quote">It is 40.</blockquote></div>`,
    `<blockquote type="cite">${ON_HTML}<br><br></blockquote><blockquote type="cite"><div>It is 40.</div></blockquote>`,
    `<div>${ON_HTML}</div><blockquote type=cite><pre class="moz-quote-pre">It is 40.</pre></blockquote>`,
    `<p>${ON_HTML}</p><blockquote>It is 40.</blockquote>`,
    `<div class="yahoo_quoted"><div>On Thursday, May 2, 2024 at 10:00:00 AM GMT+2, Ann Lee &lt;ann@example.com> wrote:</div><div>It is 40.</div></div>`,
    `<hr><div id="divRplyFwdMsg">${OUTLOOK_HTML}</div><div>It is 40.</div>`,
    `<blockquote type="cite"><div>Begin forwarded message:</div><br><div>${OUTLOOK_HTML.replaceAll("<br>", "</div><div>")}</div><br>It is 40.</blockquote>`,
    `<div class="moz-forward-container">-------- Forwarded Message --------<table><tr><th>Subject:</th><td>Q3 budget</td></tr><tr><th>Date:</th><td>Thu, 2 May 2024 10:00:00 +0200</td></tr><tr><th>From:</th><td>Ann Lee</td></tr></table>It is 40.</div>`,
  ])("in %s", (html) => expectApart(htmlMail(`<div>No, 60.</div>${html}`)));

  it("at every depth", async () => {
    const older = "On 1 May 2024 09:00, Cy Doe wrote:\n> > It is 20.";
    const voices = [bob("No, 60."), ann("It is 40."), ["Cy Doe", "2024-05-01", "It is 20."]];
    expect(voicesOf(await read(eml(`No, 60.\n\n${ON}\n> It is 40.\n> ${older}`)))).toEqual(voices);
    const chain = `No, 60.\n\n${OUTLOOK}\n\nIt is 40.\n\nFrom: Cy Doe\nSent: 1 May 2024\nSubject: Q3\n\nIt is 20.`;
    expect(voicesOf(await read(eml(chain)))).toEqual(voices);
  });

  it("when the reply is typed on the same line", () => expectApart(eml(`No, 60. ${ON}\n> It is 40.`)));

  it("when it is all subject, and that is wrapped", async () => {
    const { documents } = await read(eml("FYI\n\nFrom: Ann Lee\nSubject: The office is\nshut today\nTo: Bob Roe"));
    expect(documents[1]).toMatchObject({ author: "Ann Lee", title: "The office is shut today" });
  });

  it("with a first line that looks like a header", async () => {
    const result = await read(eml(`No.\n\n${OUTLOOK}\n\nPriority: low\nIt can wait.`));
    expect(voicesOf(result)[1]).toEqual(ann("Priority: low\nIt can wait."));
  });

  it("with no date if its day is in doubt", async () => {
    const result = await read(eml("No.\n\nOn 5/2/24 10:00 AM, Ann Lee wrote:\n> It is 40."));
    expect(voicesOf(result)[1]).toEqual(["Ann Lee", null, "It is 40."]);
  });

  it("or left out with a notice if nobody is named", async () => {
    for (const quoted of ["> It is 40.", "-----Original Message-----\nIt is 40."]) {
      const result = await read(eml(`No, 60.\n\n${quoted}`));
      expect(voicesOf(result)).toEqual([bob("No, 60.")]);
      expect(result.notices).toEqual(["a.eml: Left out 1 quoted passage whose writer is not named."]);
    }
  });
});

describe("the sender keeps", () => {
  it("answers between and below quotes", async () => {
    const voices = [bob("60 days.\n\nNo dogs."), ann("How long?\n\nAnd dogs?")];
    expect(voicesOf(await read(eml(`${ON}\n> How long?\n60 days.\n> And dogs?\n\nNo dogs.`)))).toEqual(voices);
    const quote = (text) => `<blockquote class="gmail_quote">${text}</blockquote>`;
    const html = `<div class="gmail_quote">${ON_HTML}${quote("How long?")}60 days.${quote("And dogs?")}No dogs.</div>`;
    expect(voicesOf(await read(htmlMail(html)))).toEqual(voices);
  });

  it.each([
    "Ages:\n> 65 years: 40%\nUnder 65: 10%",
    "Doses:\n>5 mg harms\n>10 mg kills",
    "From: London\nTo: Paris\nDate: 9 May 2024\n\nBook it.",
    "On 2 May 2024 the auditor wrote:\n\nAll is well. I doubt it.",
    "See <https://example.com/a\n> for more.",
    "Here is what Ann wrote:\nNothing.",
    "Ann Lee wrote:\nnothing at all.",
  ])("%j", async (text) => {
    const result = await read(eml(text));
    expect([voicesOf(result), result.notices]).toEqual([[bob(text)], []]);
  });

  it("an indented paragraph", async () => {
    const result = await read(htmlMail("<p>My terms:</p><blockquote>60 days.</blockquote>"));
    expect(voicesOf(result)).toEqual([bob("My terms:\n\n60 days.")]);
  });

  it("a share in a message that they say they typed into", async () => {
    const result = await read(eml(`My answers are below in red.\n\n${OUTLOOK}\n\nHow long? 60 days.`));
    expect(result.documents[1].author).toBe("Ann Lee; Bob Roe");
    expect(result.notices).toEqual([expect.stringContaining("both writers")]);
  });
});

describe("in a mailbox", () => {
  const asked = "How long is the notice that the lease asks for?\n\nAnd may a tenant keep dogs in the flat?";
  const first = eml(asked, { From: "Ann Lee <ann@example.com>", Date: "2 May 2024 10:00 +0000" });
  const readBox = (...messages) => readFile("box.mbox", mbox(...messages));

  it("history that it holds is dropped, however it is wrapped or trimmed", async () => {
    const result = await readBox(
      eml(`60 days.\n\n${ON}\n> How long is the notice that\n> the lease asks for?`),
      first,
      eml("> And may a tenant keep dogs in the flat?\n\nNo."),
      eml(`Ask Cy.\n\n${OUTLOOK}\n\n${asked}`),
    );
    expect([voicesOf(result), result.notices]).toEqual([[bob("60 days."), ann(asked), bob("No."), bob("Ask Cy.")], []]);
  });

  it("history that it lacks is read once, from its fullest copy", async () => {
    const result = await readBox(
      eml(`60 days.\n\n${ON}\n> How long is the notice that the lease asks for?`),
      eml(`Ask Cy.\n\n${OUTLOOK}\n\n${asked}`),
    );
    expect(voicesOf(result)).toEqual([bob("60 days."), bob("Ask Cy."), ann(asked)]);
    expect(result.documents[2].location).toBe("box.mbox/message 2/quoted message 1");
  });

  it("the same few words from another person are another message", async () => {
    const result = await readBox(eml("Agreed."), eml(`Good.\n\n${ON}\n> Agreed.`));
    expect(voicesOf(result)).toEqual([bob("Agreed."), bob("Good."), ann("Agreed.")]);
  });

  it("answers typed into a held message are found", async () => {
    const typed = `${OUTLOOK}\n\n${asked.replace("\n\n", "\n\n60 days.\n\n")}`;
    expect(voicesOf(await readBox(first, eml(`See inline.\n\n${typed}`)))).toEqual([
      ann(asked),
      bob("See inline.\n\n60 days."),
    ]);
    expect((await readBox(first, eml(`Thanks.\n\n${typed}`))).notices).toEqual([expect.stringContaining("1 line")]);
  });
});
