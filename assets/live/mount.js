// Streamlit runs this from a blob URL, and again on the same element whenever the data changes.
export default function (component) {
  const config = JSON.parse(new TextDecoder().decode(component.data));
  const mounting = import(`${location.origin}${config.basePath}/live/main.js`)
    .then(({ mountView }) => mountView(component, config));
  // Streamlit also cleans up after a superseded call, while the element is still in the document.
  return () => mounting.then((view) => setTimeout(() => view.closeIfDetached()));
}
