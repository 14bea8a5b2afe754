#include "ui/scene/panels/key_form.h"

#include "core/base/text.h"
#include "core/files/reader.h"
#include "ui/text/language.h"
#include "ui/widgets/focus_aids.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/switch.h"

#include <QFormLayout>
#include <QToolTip>

#include <utility>

namespace dtlab {
namespace {

/// A list of whole numbers, or of such lists, as it is typed.
std::string listText(const Node& node)
{
    if (node.kind != Node::Kind::List)
        return exactText(node.number);
    std::vector<std::string> items(node.items.size());
    std::ranges::transform(node.items, items.begin(), listText);
    return '[' + joined(items, ", ") + ']';
}

/// Values of the same shape fit the same control. A list of any length is typed as one text.
std::tuple<std::string, std::size_t, Choices> shapeOf(const Field& about, const Node& entry)
{
    return {entry.key, about.isOpenList ? 0 : entry.items.size(),
            about.choices ? about.choices() : Choices()};
}

} // namespace

KeyForm::KeyForm(Theme theme, Apply apply)
    : theme_(std::move(theme)),
      apply_(std::move(apply)),
      form_(new QFormLayout),
      problem_(makeParagraph({}, theme_.font(13), "problem"))
{
    form_->setHorizontalSpacing(8);
    form_->setVerticalSpacing(5);
    form_->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    QVBoxLayout* column = makeColumn(this, {}, 6);
    column->addWidget(problem_);
    column->addLayout(form_);
    problem_->setObjectName("problem");
    problem_->hide();
}

void KeyForm::setFields(const Fields& fields)
{
    std::vector<const Field*> shown;
    std::vector<Node> entries;
    std::vector<Shape> shapes;
    for (const Field& about : fields) {
        const std::optional<Node> entry = about.shownEntry();
        if (about.label.empty() || !entry)
            continue;
        shapes.push_back(shapeOf(about, *entry));
        shown.push_back(&about);
        entries.push_back(*entry);
    }

    table_.items = std::move(entries);
    if (std::exchange(shapes_, shapes) != shapes)
        replaceControls(shown);
    showValues();
}

/// If one of them has the focus, the new control of the same name takes it over.
void KeyForm::replaceControls(const std::vector<const Field*>& shown)
{
    // A field that loses the focus hands in what was typed, which was meant for the old table.
    for (const QLineEdit* field : findChildren<QLineEdit*>())
        field->disconnect(this);
    const QWidget* focused = window()->focusWidget();
    const QString focusedName = isAncestorOf(focused) ? focused->accessibleName() : QString();
    releaseFocus(this);
    while (form_->rowCount() > 0) {
        const QFormLayout::TakeRowResult row = form_->takeRow(0);
        for (QLayoutItem* item : {row.labelItem, row.fieldItem}) {
            discard(item->widget());
            delete item;
        }
    }
    setters_.clear();
    for (std::size_t i = 0; i < shown.size(); ++i)
        addField(*shown[i], table_.items[i]);
    if (!focusedName.isEmpty())
        focusControl(focusedName);
}

/// It looks only in the form's rows, because the old controls are children too until they are deleted.
void KeyForm::focusControl(const QString& name)
{
    for (int row = 0; row < form_->rowCount(); ++row)
        for (QWidget* control :
             form_->itemAt(row, QFormLayout::FieldRole)->widget()->findChildren<QWidget*>())
            if (control->accessibleName() == name)
                control->setFocus();
}

void KeyForm::showValues()
{
    problem_->hide();
    for (std::size_t i = 0; i < setters_.size(); ++i)
        setters_[i](table_.items[i]);
}

void KeyForm::addField(const Field& about, const Node& entry)
{
    const QString name = worded(about.label);
    auto* field = new QWidget;
    QHBoxLayout* row = makeRow({}, 3);
    field->setLayout(row);
    field->setFont(theme_.font(13));
    if (entry.kind == Node::Kind::Flag) {
        auto* toggle = new Switch(theme_, {});
        toggle->setAccessibleName(name);
        row->addWidget(toggle);
        row->addStretch();
        connect(toggle, &Switch::clicked, this, [this, key = entry.key](bool on) {
            submit(Node{.kind = Node::Kind::Flag, .key = key, .flag = on});
        });
        setters_.emplace_back([toggle](const Node& node) { toggle->setChecked(node.flag); });
    } else if (about.choices) {
        setters_.push_back(addChoice(about, name, *row));
    } else if (entry.kind == Node::Kind::Text || about.isOpenList) {
        setters_.push_back(addText(entry, name, *row));
    } else {
        setters_.push_back(addNumbers(entry, name, *row));
    }

    // U+2060 keeps a line from breaking after the slash of a unit.
    const QString unit = QString::fromStdString(about.unit).replace('/', "/\u2060");
    QLabel* label =
        makeParagraph(unit.isEmpty() ? name : QString("%1 (%2)").arg(name, unit), theme_.font(13));
    label->setFixedWidth(theme_.px(112));
    label->setToolTip(QString::fromStdString(entry.key));
    form_->addRow(label, field);
}

KeyForm::Setter KeyForm::addNumbers(const Node& entry, const QString& name, QLayout& row)
{
    const std::size_t index = setters_.size();
    const std::size_t count = Reader::list(entry).size();
    std::vector<NumberField*> fields;
    for (std::size_t part = 0; part < count; ++part) {
        auto* field = fields.emplace_back(
            new NumberField(count == 1 ? name : QString("%1 %2").arg(name).arg(part + 1), false));
        field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        field->setStyleSheet("padding: 3px 1px");
        row.addWidget(field);
        connect(field, &NumberField::entered, this, [this, index, part](double value) {
            Node edited = table_.items[index];
            Node& number = edited.kind == Node::Kind::List ? edited.items[part] : edited;
            number = {.kind = Node::Kind::Number, .key = edited.key, .number = value};
            submit(edited);
        });
    }
    return [fields](const Node& node) {
        for (std::size_t part = 0; part < fields.size(); ++part)
            fields[part]->setValue(Reader().number(Reader::list(node)[part]));
    };
}

KeyForm::Setter KeyForm::addChoice(const Field& about, const QString& name, QLayout& row)
{
    QComboBox* combo = makeCombo(name);
    combo->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    Choices choices = about.choices();
    for (auto& [value, shown] : choices) {
        value.key = about.name;
        combo->addItem(worded(shown), QString::fromStdString(value.text));
    }
    row.addWidget(combo);
    connect(combo, &QComboBox::activated, this, [this, choices](int index) { submit(choices[index].first); });
    return [combo, choices](const Node& node) {
        const auto chosen = std::ranges::find(choices, node, &Choices::value_type::first);
        combo->setCurrentIndex(chosen == choices.end() ? -1 : static_cast<int>(chosen - choices.begin()));
    };
}

KeyForm::Setter KeyForm::addText(const Node& entry, const QString& name, QLayout& row)
{
    auto* field = new QLineEdit;
    passOnUndo(field);
    field->setAccessibleName(name);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row.addWidget(field);
    connect(field, &QLineEdit::editingFinished, this, [this, field, entry] {
        if (!field->isModified())
            return;
        field->setModified(false);
        const std::string text = field->text().toStdString();
        if (entry.kind == Node::Kind::List)
            submit(parseToml(entry.key + " = " + (trimmed(text).empty() ? "[]" : text), {})
                       .map([](const Node& table) { return table.items[0]; }));
        else
            submit(Node{.kind = Node::Kind::Text, .key = entry.key, .text = text});
    });
    return [field](const Node& node) {
        field->setText(QString::fromStdString(node.kind == Node::Kind::List ? listText(node) : node.text));
        field->setCursorPosition(0);
    };
}

void KeyForm::submit(const Result<Node>& entry)
{
    const Result<void> applied =
        entry.and_then([&](const Node& key) { return apply_(Node{.items = {key}}); });
    if (applied)
        return;
    showValues(); // Back to what holds.
    problem_->setText(worded(applied.error()));
    problem_->show();
    if (const QWidget* field = focusWidget())
        QToolTip::showText(field->mapToGlobal(field->rect().bottomLeft()),
                           "<p>" + problem_->text().toHtmlEscaped() + "</p>");
}

} // namespace dtlab
