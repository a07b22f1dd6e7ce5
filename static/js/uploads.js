// Safari 26.5 and 26.6 can send a file that lies on disk as an empty body (WebKit 319985). A copy in memory goes whole.
for (const input of document.querySelectorAll("input[type=file]")) {
  let copying;

  async function copy(chosen) {
    const copies = new DataTransfer();
    copies.items.add(new File([await chosen.arrayBuffer()], chosen.name, { type: chosen.type }));
    if (input.files[0] === chosen) input.files = copies.files;
  }

  input.addEventListener("change", () => {
    if (!input.files.length) return;
    // A file that cannot be copied is sent as it is.
    copying = copy(input.files[0])
      .catch(() => {})
      .then(() => {
        copying = null;
      });
  });

  input.form.addEventListener("submit", (event) => {
    if (!copying) return;
    event.preventDefault();
    event.stopPropagation();
    copying.then(() => setTimeout(() => input.form.requestSubmit(event.submitter)));
  });
}
