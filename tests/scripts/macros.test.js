import { deepStrictEqual } from "node:assert";
import { expandPage } from "../../site_plugins/render/macros.js";

const { raw } = String;

Deno.test("a page's macros are written out, from their formula on", () => {
  const cases = [
    [raw`\a x`, raw`\a x`],
    [raw`\newcommand{\a}{\alpha}\a x + \a{x} + \ab`, raw`\alpha x + \alpha{x} + \ab`],
    [raw`\newcommand\p[2][1]{#1^{#2}}\p{\a} + \p[y]3`, raw`1^{\alpha} + y^{3}`],
    [raw`\def\d#1#2{\frac{#2#1}{2}}\d{x}{\a}`, raw`\frac{\alpha x}{2}`],
    [raw`\DeclareMathOperator*{\am}{arg\,min}\am_x`, raw`\operatorname*{arg\,min}_x`],
    [raw`\renewcommand{\a}{\{\}}\a \\ \bm{v}`, raw`\{\} \\ \boldsymbol{v}`],
  ];
  deepStrictEqual(expandPage(cases.map(([tex]) => tex)), cases.map(([, expanded]) => expanded));
});
