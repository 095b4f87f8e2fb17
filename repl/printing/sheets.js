// Sizes were chosen from estimated widths. If this computer's fonts are wider, shrink further;
// and if that is not enough, say so on the card and give its text in full at the end.
const inFull = document.getElementById("in-full");
const copied = new Set();
const overflows = (face) => face.scrollHeight > face.clientHeight;
for (const face of [...document.querySelectorAll(".card > div")].filter(overflows)) {
  let size = parseFloat(face.style.fontSize);
  while (overflows(face) && size > Number(inFull.dataset.smallest)) {
    size -= 0.5;
    face.style.fontSize = `${size}pt`;
  }
  if (!overflows(face)) continue;
  if (!copied.has(face.textContent)) {
    copied.add(face.textContent);
    inFull.appendChild(face.cloneNode(true)).removeAttribute("style");
  }
  face.dataset.notice = inFull.dataset.notice;
  face.classList.add("overflowing");
}
