// Gives the box of each thing that is tapped on the remote. Of the darts, it takes the first.
() => {
  const places = {};
  for (const part of document.querySelectorAll("main button, .pad .rim, header > button")) {
    if (part.matches(".slot ~ *")) continue;
    const { x, y, width, height } = part.getBoundingClientRect();
    let name = part.ariaLabel ?? part.textContent.trim();
    if (part.matches(".rim, .slot")) name = part.matches(".rim") ? "board" : "dart";
    // Football's entry has other buttons for each kind of play, in a row that must stay put.
    const row = part.closest(".results, .yards");
    if (row) places[row.className] = [0, y, 0, height].map(Math.round);
    else places[name] = [x, y, width, height].map(Math.round);
  }
  return places;
}
