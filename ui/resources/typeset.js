// Evaluated after MathJax's own files. The result is a function from TeX to SVG.
(function () {
    const parts = MathJax._;
    const adaptor = parts.adaptors.liteAdaptor.liteAdaptor();
    parts.handlers.html_ts.RegisterHTMLHandler(adaptor);
    const output = new parts.output.svg_ts.SVG({ fontCache: "none", font: new parts.output.svg.fonts.tex_ts.TeXFont() });
    // \blue{x} and its like colour a symbol as its arrow is coloured.
    const hues = ["blue", "green", "orange", "purple", "red"].map(hue => `\\def\\${hue}#1{{\\color{${hue}}#1}}`).join("");
    return (tex, display) => {
        // A parser remembers every \def, \label and \definecolor, so each formula gets a new one.
        const input = new parts.input.tex_ts.TeX({
            packages: ["base", "ams", "newcommand", "boldsymbol", "color"],
            formatError: (jax, error) => { throw new Error(error.message); },
        });
        const document = parts.mathjax.mathjax.document("", { InputJax: input, OutputJax: output });
        return adaptor.innerHTML(document.convert(hues + tex, { display: display }));
    };
})()
