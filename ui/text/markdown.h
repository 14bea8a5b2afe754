#pragma once

#include "core/language/compiler.h"
#include "lessons/model/prose.h"
#include "ui/text/kit.h"

#include <QTextDocument>
#include <QTextObjectInterface>

namespace dtlab {

/// Of the card that a block stands in; empty for plain text.
QString cardHeading(Block::Kind kind);

/// Markdown that shows these words as they are typed, but for their $formulas$.
std::string markdownOfWords(const std::string& words);

/// Markdown with $formulas$, $$displayed formulas$$ and {{measurements}}. It shows no HTML and loads nothing.
class MarkdownDocument : public QTextDocument, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    MarkdownDocument(Kit kit, double fontSize);

    /// A measurement that is not in `values` shows as an ellipsis. With no values at all, {{ and }} are plain
    /// text.
    void setText(const std::string& markdown, const std::optional<Values>& values);
    /// Has the formulas of a text typeset ahead of need, but for those that wait for a measurement.
    void prepare(const std::string& markdown);
    bool hasPendingFormulas() const { return pending_; }
    /// Lays the text out again, with the formulas that have become ready.
    void refreshFormulas();

    void paint(QPainter& painter, QPointF corner, const QColor& ink) const;

    struct Formula {
        QString tex;
        bool isDisplay = false;
        std::shared_ptr<const Typeset> typeset; ///< Null while it is pending.
    };
    /// Nothing where the format is that of words.
    std::optional<Formula> formulaAt(const QTextFormat& format);
    /// The width of its widest displayed formula, before that is shrunk to fit.
    double widestDisplay();
    /// What it cannot show: TeX with a mistake, and pictures.
    std::vector<Message> mistakes();

    QSizeF intrinsicSize(QTextDocument* document, int position, const QTextFormat& format) override;
    void drawObject(QPainter* painter, const QRectF& rect, QTextDocument* document, int position,
                    const QTextFormat& format) override;

protected:
    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return {}; }

private:
    static constexpr int formulaObject = QTextFormat::UserObject + 1;
    static constexpr int texProperty = QTextFormat::UserProperty + 1;
    static constexpr int displayProperty = QTextFormat::UserProperty + 2;

    struct Insert {
        enum class Kind { Number, Formula, Display, BoldEdge, ItemNumber };
        Kind kind;
        QString text;
    };

    QString withPlaceholders(const std::string& markdown, const std::optional<Values>& values);
    std::vector<Formula> formulas();
    void fillPlaceholders();
    void makeHeadroom();
    void removeImages();
    void styleBlocks();
    void styleTables();
    std::shared_ptr<const Typeset> formulaOf(const QTextFormat& format);

    Kit kit_;
    std::vector<Insert> inserts_;
    bool pending_ = false;
    bool hadPicture_ = false;
};

} // namespace dtlab
