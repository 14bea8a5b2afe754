#pragma once

#include "core/files/field.h"
#include "ui/style/theme.h"

#include <QWidget>

class QFormLayout;
class QLabel;

namespace dtlab {

/// A control for each key that has a label and a value. It knows nothing of what they mean: an edit is handed
/// on as a table of that one key, to be read as a file's would be.
class KeyForm : public QWidget {
public:
    using Apply = std::function<Result<void>(const Node& keys)>;

    KeyForm(Theme theme, Apply apply);

    /// Controls are made anew only if the keys differ, so that typing and tabbing are not disturbed. It keeps
    /// nothing that is bound to a variable.
    void setFields(const Fields& fields);

private:
    /// Shows a new value.
    using Setter = std::function<void(const Node&)>;

    /// A key, how many numbers it has, and its choices.
    using Shape = std::tuple<std::string, std::size_t, Choices>;

    void replaceControls(const std::vector<const Field*>& shown);
    void focusControl(const QString& name);
    void showValues();
    void addField(const Field& about, const Node& entry);
    Setter addNumbers(const Node& entry, const QString& name, QLayout& row);
    Setter addChoice(const Field& about, const QString& name, QLayout& row);
    Setter addText(const Node& entry, const QString& name, QLayout& row);
    void submit(const Result<Node>& entry);

    Theme theme_;
    Apply apply_;
    Node table_;
    std::vector<Shape> shapes_;
    QFormLayout* form_;
    QLabel* problem_;
    std::vector<Setter> setters_;
};

} // namespace dtlab
