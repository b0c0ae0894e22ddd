// What a reader can do: see evidence, search, and read on a phone or with no script.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import test from "node:test";
import { create } from "fontkit";
import { build, isFirefox, open, site, tabTo } from "./browser.js";

const FLAGSHIP = "infinitesimals/all-small-games.html";
const own = build(
  {
    "proofs.md": `
\`\`\`figure
gallery(toads_and_frogs("T.F"), domineering("..|.."))
\`\`\`
> None is all-small.

[The first player wins](?checkerboard(2,2)), and [it is all-small](?clobber("xo")). Here is \`= board(clobber("xo|.x"))\`.

$$\\left( \\frac{\\frac{\\frac{a}{b}}{c}}{\\frac{d}{\\frac{e}{f}}} \\right)$$

$$${"abcdefghijklmnopqrstuvwxyz".split("").join("+")}$$
`,
  },
  "--base-url",
  "http://localhost/games/",
);

for (const width of [360, 1280]) {
  test(`at ${width} px, evidence opens beside its claim by pointer, touch and keyboard, and closes in three ways`, async (t) => {
    const page = await open(t, FLAGSHIP, { hasTouch: true, viewport: { width, height: 640 } });
    const [claim, box] = [page.locator("figcaption a.claim").first(), page.locator("#evidence")];
    const ways = [
      [() => claim.hover(), () => page.keyboard.press("Escape")],
      [() => claim.tap(), () => box.getByRole("button", { name: "Close" }).tap()],
      [() => tabTo(page, claim).then(() => page.keyboard.press("Enter")), () => page.touchscreen.tap(2, 2)],
    ];
    for (const [show, close] of ways) {
      await show();
      assert.match(await box.textContent(), /Checked by the solver.*upstar eval '.*clobber\("xxo"\)/s);
      assert(await box.locator("code").first().isHidden());
      const [a, b] = [await claim.boundingBox(), await box.boundingBox()];
      assert(b.y >= a.y + a.height || b.y + b.height <= a.y, "it covers its claim");
      assert(b.x >= 0 && b.y >= 0 && b.x + b.width <= width && b.y + b.height <= 640, "it leaves the screen");
      await close();
      await box.waitFor({ state: "detached" });
    }
  });
}

test("evidence is a small proof, with pictures", async (t) => {
  const page = await open(t, `${own}proofs.html`);
  const entry = (number) => page.locator(`#claim-${number}`);
  assert.match(await entry(1).textContent(), /Each of the 2 was checked.*only (Left|Right) can move.*only (Left|Right) can move/s);
  assert.equal(await entry(1).locator(".picture").count(), 2);
  assert.match(await entry(2).locator(".picture").getAttribute("aria-label"), /Left’s move \w+ marked, Right’s move \w+ marked/);
  // The start, and what each player's one move leaves.
  assert.match(await entry(3).textContent(), /walked all 3 positions/);
});

test("the cut-down fonts stretch brackets, and a long formula scrolls by keyboard", async (t) => {
  const page = await open(t, `${own}proofs.html`, { viewport: { width: 360, height: 640 } });
  await page.evaluate(() => document.fonts.ready);
  const height = async (selector) => (await page.locator(selector).first().boundingBox()).height;
  assert((await height(".display mo")) > 0.8 * (await height(".display mfrac")));
  const long = page.locator(".display .scroll").last();
  await tabTo(page, long);
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction((element) => element.scrollLeft > 0, await long.elementHandle());
});

test("with JavaScript off, boards are figures and a claim leads to its evidence", async (t) => {
  // Firefox's driver needs scripts on, so there the page is copied with its own taken out.
  const [path, copy] = [new URL("clobber/four-problems.html", site), new URL("still.html", own)];
  writeFileSync(copy, readFileSync(path, "utf8").replace(/<script.*?<\/script>/gs, "").replaceAll('href="../', `href="${site}`));
  const page = await (isFirefox ? open(t, copy) : open(t, path, { javaScriptEnabled: false }));
  assert(await page.locator("#fig-problem1 svg").isVisible());
  assert.equal(await page.getByRole("button", { name: "Play Left" }).count(), 0);
  await page.getByText("Solution to problem 1").click();
  assert(await page.locator("details[open] figure").first().isVisible());
  await page.locator("a.claim").first().click();
  await page.locator("#ledger li:target").waitFor();
});

test("search finds a value or a board however it is spelt", async (t) => {
  const page = await open(t, "search.html");
  const worths = async (query) => {
    await page.locator("#query").fill(query);
    await page.locator("#results:not([aria-busy])").waitFor({ state: "attached" });
    // Sums that have the board in them come after the board itself.
    return page.locator("#results .position p").first().textContent();
  };
  const spellings = {
    "↑": ["xxo", "oxx", "X|X|O", "●●○", ".x^2o.", 'clobber("xxo")', "{0|*}", "<0|*>", "up", "^", "\\uparrow", "{0,v|*}"],
    "↑∗": ["^*", "up star", "{0,*|0}", "* + ↑"],
    "−1": ["-1", "minus one", "{|0}"],
    "1/2": ["0.5", "½", "\\frac12", "{0|1}"],
    "⧾₂": ["+_2", "tiny two", "{0||0|-2}"],
    "±1": ["{1|-1}", "+-1", "domineering 2x2"],
  };
  for (const [value, queries] of Object.entries(spellings)) {
    for (const query of queries) assert.equal(await worths(query), `Worth ${value}`, query);
  }
  await page.locator("#query").fill("rmograp");
  assert.equal(await page.locator("#found").textContent(), "Found nothing.");
  await page.locator("#query").fill("the");
  assert((await page.locator("#results li").count()) > 40);
});

test("a phrase from any essay is marked whole in the first result", async (t) => {
  const [page, essay] = [await open(t, "search.html"), await open(t, FLAGSHIP)];
  const first = async (query) => {
    await page.locator("#query").fill(query);
    return page.locator("#results li").first().locator("mark").textContent();
  };
  const letters = (text) => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  for (const url of await page.evaluate(() => window.upstarIndex.map(({ url }) => url))) {
    await essay.goto(new URL(url, site).href);
    const paragraphs = await essay.locator("article > p:not(:has(math, svg, sup))").allTextContents();
    for (const words of paragraphs.map((text) => text.split(/\s+/)).filter((words) => words.length > 8).slice(0, 6)) {
      const from = below(words.length - 6);
      const phrase = words.slice(from, from + 3 + below(4)).join(" ");
      assert.equal(letters(await first(below(2) ? `"${phrase}"` : phrase)), letters(phrase), phrase);
    }
  }
  for (const [query, marked] of [["6×6", "6×6"], ["6x6", "6×6"], ["1024", "1024"], ["On Numbers and Games", "On Numbers and Games"]]) {
    await page.locator("#query").fill(query);
    await page.locator("#results:not([aria-busy])").waitFor({ state: "attached" });
    assert((await page.locator("#results mark").allTextContents()).includes(marked), query);
  }
});

test("a reload keeps the reader's place, and does not jump to the match again", async (t) => {
  const page = await open(t, `${FLAGSHIP}?find=audit`, { viewport: { width: 800, height: 500 } });
  await page.waitForFunction(() => scrollY > innerHeight);
  await page.evaluate(() => scrollTo(0, 0));
  await page.reload();
  await page.evaluate(() => document.fonts.ready.then(() => new Promise((done) => setTimeout(done, 300))));
  // Firefox may restore a place to within a fraction of a pixel.
  assert.equal(await page.evaluate(() => Math.floor(scrollY)), 0);
});

test("the last essay of a ladder leads on, and definitions in one display wrap on a phone", async (t) => {
  const page = await open(t, "values/hot-games.html", { viewport: { width: 320, height: 640 } });
  assert.match(await page.locator('a[rel="next"]').textContent(), /Next ladder/);
  await page.goto(new URL("values/what-a-game-is-worth.html", site).href);
  const fits = await page.locator(".display .scroll:has(.parts)").evaluateAll((all) => all.map((own) => own.scrollWidth <= own.clientWidth));
  assert(fits.length > 1 && fits.every(Boolean));
});

for (const width of [360, 1280]) {
  test(`at ${width} px, a result lands on its match by pointer, touch and keyboard, and Back returns to the search`, async (t) => {
    const page = await open(t, "search.html", { hasTouch: true, viewport: { width, height: 640 } });
    const result = page.locator("#results a").first();
    await page.locator("#query").fill("transposition");
    for (const follow of [() => result.click(), () => result.tap(), () => tabTo(page, result).then(() => page.keyboard.press("Enter"))]) {
      await follow();
      assert.equal(await page.locator("mark.found").textContent(), "transposition");
      await page.waitForFunction(() => Math.abs(document.querySelector("mark.found").getBoundingClientRect().top - 320) < 100);
      await page.evaluate(() => history.back());
      await result.waitFor();
      assert.equal(await page.locator("#query").inputValue(), "transposition");
    }
  });

  test(`at ${width} px, the front page says what the site is, and offers a checked caption and a board to play`, async (t) => {
    const page = await open(t, "index.html", { hasTouch: true, viewport: { width, height: 800 } });
    const { y, height } = await page.locator("main p").first().boundingBox();
    assert(y + height < 800);
    await page.locator("figcaption a.claim").first().tap();
    await page.locator("#evidence").waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Play Left" }).click();
    await page.locator('figure[data-state="playing"]').waitFor();
    assert.match(await page.getByRole("status").first().textContent(), /move/i);
    assert.deepEqual(page.faults, []);
  });
}

test("each position links to its own place", async (t) => {
  const page = await open(t, "positions.html");
  assert.equal(await page.locator('.equals a[href$="#main"]').count(), 0);
  await page.goto(`${own}positions.html`);
  await page.locator('.equals a[href*="#board"]').click();
  await page.locator(":target > .miniature").waitFor();
  await page.goto(`${own}positions.html`);
  await page.locator('.equals li:has-text("Domineering") a').click();
  assert.equal(await page.locator(".scene svg:target").getAttribute("id"), "figure-1:2");
});

test("covered squares are darker than free ones in every theme", async (t) => {
  const page = await open(t, "values/hot-games.html");
  const css = readFileSync(new URL("style.css", site), "utf8");
  for (const [theme, query] of [[{ colorScheme: "light" }, "all"], [{ colorScheme: "dark" }, "screen and (prefers-color-scheme: dark)"], [{ media: "print" }, "print"]]) {
    assert(query === "all" || css.includes(`@media ${query} {`));
    // Firefox's driver sets no theme, so there the theme's rules are turned on in the style sheet.
    await (isFirefox ? page.addStyleTag({ content: css.replace(`@media ${query} {`, "@media all {") }) : page.emulateMedia(theme));
    const light = (part) => page.locator(`.fig ${part}`).first().evaluate((shape) => getComputedStyle(shape).fill.match(/\d+/g).reduce((sum, channel) => sum + Number(channel), 0));
    assert((await light(".blocked")) + 100 < (await light(".board")));
  }
});

test("the 404 page needs no other file, and leads home from a deep address under a base path", async (t) => {
  const server = createServer((_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(readFileSync(new URL("404.html", own))));
  const paths = [];
  server.on("request", ({ url }) => paths.push(url));
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  t.after(() => server.close());
  const page = await open(t, `http://127.0.0.1:${server.address().port}/games/a/b/c.html`);
  assert.equal(await page.getByRole("link").getAttribute("href"), "http://localhost/games/index.html");
  assert.deepEqual(paths, ["/games/a/b/c.html"]);
});

test("the feed and the sitemap are well-formed, and list the flagship", async (t) => {
  const page = await open(t, "404.html");
  for (const file of ["feed.xml", "sitemap.xml"]) {
    const xml = readFileSync(new URL(file, page.url()), "utf8");
    assert.equal(await page.evaluate((xml) => new DOMParser().parseFromString(xml, "text/xml").querySelector("parsererror"), xml), null);
    assert(xml.includes(FLAGSHIP));
  }
});

/** Runs in the page: each character that is shown, with the families that may draw it and its face. */
function charactersShown() {
  const shown = new Set();
  for (const element of document.querySelectorAll("main :is(p, h1, h2, mi, mo, mn, text), main p :not(code, code *, annotation)")) {
    const { fontFamily, fontStyle, fontWeight } = getComputedStyle(element);
    const face = fontStyle === "italic" ? "italic" : fontWeight > 500 ? "bold" : "text";
    const text = [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data);
    for (const character of text.join("").replace(/[\s\p{Cf}]/gu, "")) shown.add(JSON.stringify([character, fontFamily, face]));
  }
  return [...shown].map((entry) => JSON.parse(entry));
}

test("the site's own fonts draw every character of its text, evidence, play and search", async (t) => {
  const fonts = Object.fromEntries(["math", "text", "italic", "bold"].map((name) => [name, create(readFileSync(new URL(`fonts/${name}.woff2`, site)))]));
  const has = (name, character) => fonts[name].hasGlyphForCodePoint(character.codePointAt(0));
  assert(!has("text", "語"));
  for (const path of [`${FLAGSHIP}?fig-try=left+left`, "search.html?q=up", "positions.html", "explore.html#board=clobber(\"oxoxxx\")"]) {
    const page = await open(t, path);
    await page.locator("[data-state=playing], .position, .equals, #options button").first().waitFor();
    await page.waitForFunction(() => !document.querySelector("[aria-busy]"));
    await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));
    await page.evaluate(() => document.fonts.ready);
    const shown = await page.evaluate(charactersShown);
    assert(shown.length > 30);
    const isDrawn = ([character, families, face]) => (/Libertinus/.test(families) && has(face, character)) || (/Math|Signs/.test(families) && has("math", character));
    assert.deepEqual(shown.filter((entry) => !isDrawn(entry)), [], path);
    // Chromium also says which fonts it used, which covers the letters that it makes italic.
    if (isFirefox) continue;
    const session = await page.context().newCDPSession(page);
    await Promise.all([session.send("DOM.enable"), session.send("CSS.enable")]);
    const { root } = await session.send("DOM.getDocument");
    const { nodeIds } = await session.send("DOM.querySelectorAll", { nodeId: root.nodeId, selector: "main :is(p:not(:has(code)), h1, h2, mi, mo, mn, text)" });
    const used = await Promise.all(nodeIds.map((nodeId) => session.send("CSS.getPlatformFontsForNode", { nodeId })));
    assert(used.some(({ fonts }) => fonts.length), path);
    assert.deepEqual([...new Set(used.flatMap(({ fonts }) => fonts).filter((font) => !font.isCustomFont).map((font) => font.familyName))], [], path);
  }
});

test("the specimens of TeX have their bars, rules, stacks and spaces", async (t) => {
  const page = await open(t, `${build({ "specimens.md": readFileSync(new URL("specimens.md", import.meta.url)) })}specimens.html`);
  await page.evaluate(() => document.fonts.ready);
  const box = (selector) => page.locator(selector).first().boundingBox();
  assert((await box('mrow[style*="border-top"]')).width > 2 * (await box("mi")).width, "the bar is over all of G + H");
  const [query, equals] = [await box('mover > mo:text-is("?")'), await box('mover:has(> mo:text-is("?")) > mrow')];
  assert(query.y < equals.y && query.x > equals.x && query.x < equals.x + equals.width, "the query is over the equals sign");
  const [name, argument] = [await box('mi:text-is("mex")'), await box('mi:text-is("S")')];
  assert(argument.x > name.x + name.width + 2, "a space follows an operator's name");
  const signs = await page.locator('mtd[style*="padding-left:0"] mo:text-is("=")').evaluateAll((signs) => signs.map((sign) => Math.round(sign.getBoundingClientRect().x)));
  assert.deepEqual(signs, [signs[0], signs[0], signs[0]]);
  const [first, second] = [await box('mtext:text-is("(1)")'), await box('mtext:text-is("(2)")')];
  assert(Math.abs(first.x - second.x) < 1 && first.x > signs[0] && second.y > first.y + 2 * first.height, "each line has its number");
});
