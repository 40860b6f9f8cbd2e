// mdBook's arrows, and the arrow keys with them, would lead from one answer to another.
// A page's first link into the book is its own step, and its last link is what comes next.
{
    const links = document.querySelectorAll('main a[href^="../"]');
    for (const arrow of document.querySelectorAll("a.previous")) {
        arrow.href = links[0].href;
    }
    for (const arrow of document.querySelectorAll("a.next")) {
        arrow.href = links[links.length - 1].href;
    }
}
