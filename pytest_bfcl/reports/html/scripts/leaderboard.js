// Ranks the comparison's table by the column whose heading is clicked.

function rankBy(heading) {
  const table = heading.closest("table");
  const percent = (row) => Number(row.cells[heading.cellIndex].dataset.percent);
  const rows = [...table.tBodies[0].rows].sort((one, other) => percent(other) - percent(one));
  const percents = rows.map(percent);
  for (const row of rows) {
    row.querySelector(".rank").textContent = percent(row) < 0 ? "-" : percents.indexOf(percent(row)) + 1;
  }
  table.tBodies[0].append(...rows);
  for (const each of heading.parentElement.cells) each.ariaSort = each === heading ? "descending" : null;
}

/** Among a hundred published models, one's own run is what one looks for. */
function showOwnRun() {
  const frame = document.querySelector(".standings");
  const row = frame.querySelector(".ours");
  if (row) frame.scrollTop = row.offsetTop - frame.clientHeight / 2;
}

document.addEventListener("DOMContentLoaded", showOwnRun);
document.addEventListener("click", ({ target }) => {
  const heading = target.closest("thead th:has(button)");
  if (!heading) return;
  rankBy(heading);
  showOwnRun();
});
