// Safari 26.5 and 26.6 can send a file that lies on disk as an empty body (WebKit 319985). A copy in memory goes whole.
const input = document.querySelector("input[type=file]");
const button = input.form.querySelector("button");

input.addEventListener("change", async () => {
  const [chosen] = input.files;
  button.disabled = true;
  // A file that cannot be copied is sent as it is.
  const bytes = await chosen?.arrayBuffer().catch(() => null);
  if (bytes && input.files[0] === chosen) {
    const copies = new DataTransfer();
    copies.items.add(new File([bytes], chosen.name, { type: chosen.type }));
    input.files = copies.files;
  }
  button.disabled = false;
});
