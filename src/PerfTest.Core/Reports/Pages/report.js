const table = document.getElementById("tests");
const tests = table ? [...table.tBodies] : [];

function toggle(test) {
    const open = test.querySelector(".details");
    open ? open.remove() : test.append(test.querySelector("template").content.cloneNode(true));
    test.querySelector("button").ariaExpanded = !open;
}

function sort(heading) {
    const descending = heading.ariaSort === "ascending";
    const compareText = new Intl.Collator(undefined, { numeric: true }).compare;
    const keyed = tests.map(test => {
        const cell = test.rows[0].cells[heading.cellIndex];
        return { test, text: cell.textContent, order: cell.dataset.order };
    });

    // Rows without a number come last in both directions.
    keyed.sort((a, b) => (a.order === "") - (b.order === "")
        || (descending ? -1 : 1) * (a.order === undefined ? compareText(a.text, b.text) : a.order - b.order || 0));
    table.querySelectorAll("th").forEach(other => other.ariaSort = null);
    heading.ariaSort = descending ? "descending" : "ascending";
    table.append(...keyed.map(each => each.test));
}

table?.addEventListener("click", ({ target }) => {
    if (target.closest("th button")) sort(target.closest("th"));
    else if (target.closest(".test")) toggle(target.closest("tbody"));
});
document.getElementById("filter")?.addEventListener("input", ({ target }) =>
    tests.forEach(test => test.hidden = !test.rows[0].textContent.toLowerCase().includes(target.value.toLowerCase())));
tests.filter(test => test.querySelector(".badge.Regressed, .badge.OverBudget")).slice(0, 1).forEach(toggle);
