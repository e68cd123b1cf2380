// Deals each student's blocks onto pages. CSS alone can neither number a student's pages from 1,
// nor say how many they are.

// Room for a problem's working, in pixels: 34 mm, or 22 mm if that saves a sheet of paper.
const WORKING = [128, 83];

/** Shows `html` as pages, and gives the number of each student's. */
globalThis.makePages = async (html) => {
  await Promise.all([...document.fonts].map((font) => font.load().catch(() => {})));
  document.body.innerHTML = html;
  const students = [...document.querySelectorAll(".student")];
  // All measuring comes before any moving, so that the document is laid out only twice.
  const dealt = students.map(deal);
  return students.map((student, index) => fill(student, dealt[index]));
};

function deal(student) {
  const [roomy, tight] = WORKING.map((working) => inPages(student, working));
  const savesPaper = Math.ceil(tight.length / 2) < Math.ceil(roomy.length / 2);
  const pages = savesPaper ? tight : roomy;
  // With an even number, the next student starts on a fresh sheet of paper.
  if (student.matches(".two-sided") && pages.length % 2) {
    pages.push(...twoPages(pages.pop(), student.querySelector("template").content.children[0]));
  }
  return pages;
}

function inPages(student, working) {
  const room = student.querySelector("main").clientHeight;
  const pages = [];
  let left = 0;
  for (const block of student.querySelectorAll("main > section")) {
    const height = block.offsetHeight + 1 + (block.matches(".problem") ? working : 0);
    if (height > left) {
      pages.push([]);
      left = room;
    }
    pages.at(-1).push(block);
    left -= height;
  }
  return pages;
}

/** Gives the extra page to the problems if they can use it, and keeps the tables together. */
function twoPages(blocks, spare) {
  const problems = blocks.filter((block) => block.matches(".problem")).length;
  const tables = blocks.filter((block) => block.matches(".tables")).length;
  const moved = tables + Math.floor(problems / (tables ? 3 : 2));
  if (!problems) return [[spare], blocks];
  return moved ? [blocks.slice(0, -moved), blocks.slice(-moved)] : [blocks, [spare]];
}

function fill(student, pages) {
  const frame = student.firstElementChild;
  frame.querySelector("main").replaceChildren();
  const filled = pages.map((blocks, index) => {
    const page = frame.cloneNode(true);
    page.classList.add("filled");
    page.querySelector("main").append(...blocks);
    page.querySelector("footer").textContent = `${index + 1} / ${pages.length}`;
    return page;
  });
  student.replaceChildren(...filled);
  return pages.length;
}
