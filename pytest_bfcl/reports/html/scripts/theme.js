// Light or dark: the system's, until the reader chooses.

function storedTheme(choice) {
  try {
    if (choice) localStorage.setItem("bfcl-theme", choice);
    return localStorage.getItem("bfcl-theme");
  } catch {
    return choice; // A sandboxed page has no storage.
  }
}

document.documentElement.style.colorScheme = storedTheme() ?? "";

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-theme-switch]")) return;
  const style = document.documentElement.style;
  const systemDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const dark = style.colorScheme ? style.colorScheme === "dark" : systemDark;
  style.colorScheme = storedTheme(dark ? "light" : "dark");
});
