// A term in a sentence opens its definition.
const MARGIN_PIXELS = 8;

function showDefinition(view, term) {
  view.root.querySelector(".el-definition")?.remove();
  const popover = Object.assign(document.createElement("p"), { className: "el-definition" });
  popover.popover = "auto";
  popover.setAttribute("role", "note");
  const heading = Object.assign(document.createElement("b"), { textContent: term.textContent });
  popover.append(heading, term.dataset.definition);
  view.root.append(popover);
  popover.showPopover();
  const { left, top, bottom } = term.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = popover;
  const above = top - height - MARGIN_PIXELS;
  const x = Math.max(MARGIN_PIXELS, Math.min(left, innerWidth - width - MARGIN_PIXELS));
  popover.style.inset = `${above > 0 ? above : bottom + MARGIN_PIXELS}px auto auto ${x}px`;
}

export function listenToGlossary(view) {
  for (const type of ["click", "keydown"]) {
    view.listen(type, (event) => {
      if (!event.target.matches("dfn") || (event.key && !["Enter", " "].includes(event.key))) {
        return;
      }
      event.preventDefault();
      showDefinition(view, event.target);
    });
  }
}
