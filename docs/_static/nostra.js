addEventListener("DOMContentLoaded", () => {
  // On a phone the contents lie over the text.
  document.querySelector(".toc-tree")?.addEventListener("click", () => {
    document.getElementById("__toc").checked = false;
  });

  const menu = document.querySelector(".sidebar-scroll");
  const current = menu.querySelector(".current-page");
  if (current) {
    const below = current.getBoundingClientRect().top - menu.getBoundingClientRect().top;
    menu.scrollBy({ top: below - menu.clientHeight / 2, behavior: "instant" });
  }
});
