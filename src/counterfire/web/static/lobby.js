// The lobby's two checks before a form is sent.

for (const form of document.querySelectorAll("form")) {
  form.onsubmit = () => !form.dataset.confirm || confirm(form.dataset.confirm);
}

for (const input of document.querySelectorAll("input")) {
  const limit = Number(input.dataset.megabytes);
  if (!limit) continue;
  input.onchange = () => {
    const tooLarge = (input.files?.[0]?.size ?? 0) > limit * 2 ** 20;
    input.setCustomValidity(tooLarge ? `That is larger than the limit of ${limit} MB.` : "");
    input.reportValidity();
  };
}
