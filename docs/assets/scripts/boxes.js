// The boxes between paragraphs, where Material leaves something to do.

// Tables, formulas and output can be reached by keyboard when they scroll. Material sees to code.
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
export function watchBoxes(part) {
  for (const box of part.querySelectorAll("article :is(.formula, .table, pre)")) {
    scrollers.observe(box);
  }
}
// A formula's width is known once its font is.
document.fonts.ready.then(() => watchBoxes(document));

// Material, which starts after this, looks for a sample's annotations right after its code.
for (const list of document.querySelectorAll(".sample + ol")) {
  const code = list.previousElementSibling.querySelector(".highlight");
  if (/#.*\(1\)/.test(code.textContent)) code.after(list);
}
