// What `book.rs` runs in Chromium. The pages of the book are opened in a frame as wide as a small phone.

async function openOnPhone(address) {
    const frame = document.createElement("iframe");
    frame.width = 320;
    frame.height = 640;
    frame.src = address;
    await new Promise(resolve => {
        frame.onload = resolve;
        document.body.replaceChildren(frame);
    });
    await frame.contentDocument.fonts.ready;
    return frame.contentDocument;
}

// Types each query into the book's search bar, and returns where its first result leads.
async function firstResults(book, queries) {
    const page = await openOnPhone(book + "index.html?search=ship");
    const firstLink = () => page.querySelector("#mdbook-searchresults a");
    // The first search has to load the index.
    while (!firstLink()) {
        await new Promise(resolve => setTimeout(resolve, 100));
    }
    const bar = page.getElementById("mdbook-searchbar");
    const found = [];
    for (const query of queries) {
        bar.value = query;
        bar.dispatchEvent(new Event("keyup"));
        const address = firstLink()?.getAttribute("href") ?? `nothing for ${query}`;
        found.push(address.replace(/\?[^#]*/, ""));
    }
    return found;
}

// Names each table of these pages that is wider than the room that it has.
async function wideTables(book, paths) {
    const found = [];
    for (const path of paths) {
        const page = await openOnPhone(book + path);
        for (const wrapper of page.querySelectorAll(".table-wrapper")) {
            if (wrapper.scrollWidth > wrapper.clientWidth) {
                const heading = wrapper.querySelector("th").textContent;
                found.push(`${path}: "${heading}" needs ${wrapper.scrollWidth} px, and has ${wrapper.clientWidth}`);
            }
        }
    }
    return found;
}

// Leaves the lines, or an error, as all that is on the page.
function show(lines) {
    const output = document.createElement("output");
    output.textContent = [lines].flat().join("\n");
    document.body.replaceChildren(output);
}
