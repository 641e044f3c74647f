/* global document, history, location, addEventListener, innerWidth */

// Without this script the frames simply follow one another down the page.
document.documentElement.className = "deck";
addEventListener("DOMContentLoaded", () => {
  const frames = document.querySelectorAll("section");
  let at = 0;
  /** @param {number} wanted */
  const show = (wanted) => {
    frames[at]?.classList.remove("shown");
    at = Math.max(0, Math.min(frames.length - 1, wanted || 0));
    frames[at]?.classList.add("shown");
    try {
      history.replaceState(null, "", `#${at}`);
    } catch {
      // A deck that is embedded in another site may not touch its address.
    }
  };
  /** @type {Record<string, number>} */
  const steps = {
    " ": 1,
    Enter: 1,
    ArrowRight: 1,
    ArrowDown: 1,
    PageDown: 1,
    End: frames.length,
    Backspace: -1,
    ArrowLeft: -1,
    ArrowUp: -1,
    PageUp: -1,
    Home: -frames.length,
  };
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "f") document.documentElement.requestFullscreen();
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    show(at + step);
  });
  addEventListener("click", (event) => show(at + (event.clientX < innerWidth / 4 ? -1 : 1)));
  const follow = () => show(parseInt(location.hash.slice(1)));
  addEventListener("hashchange", follow);
  follow();
});
