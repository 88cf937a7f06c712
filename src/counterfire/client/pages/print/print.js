// The page of a printout.

document.getElementById("print")?.addEventListener("click", async () => {
  await document.fonts.ready;
  print();
});
