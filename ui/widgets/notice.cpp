#include "ui/widgets/notice.h"

#include "ui/widgets/parts.h"

#include <QAccessibleWidget>
#include <QApplication>
#include <QTimer>

namespace dtlab {
namespace {

QAccessibleInterface* interfaceOfNotice(const QString& /*className*/, QObject* object)
{
    auto* notice = qobject_cast<Notice*>(object);
    return notice ? new QAccessibleWidget(notice, QAccessible::Notification) : nullptr;
}

} // namespace

Notice::Notice(QWidget* over, const QString& text)
{
    QAccessible::installFactory(interfaceOfNotice); // Qt keeps it only once.
    for (Notice* older : over->findChildren<Notice*>(Qt::FindDirectChildrenOnly))
        discard(older);
    setParent(over);
    setTextFormat(Qt::PlainText);
    setText(text);
    setAccessibleName(text);
    setFont(QApplication::font());
    setProperty("role", "toast");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    const int room = std::min(sizeHint().width() + 2, over->width() - 40);
    setWordWrap(true);
    resize(room, heightForWidth(room));
    move((over->width() - width()) / 2, over->height() - height() - 64);
    show();

    // Linux goes by the role, and never hears of this. It is for other systems.
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
    constexpr int msPerLetter = 70;
    QTimer::singleShot(std::clamp(msPerLetter * static_cast<int>(text.toUtf8().size()), 4000, 12000), this,
                       &QObject::deleteLater);
}

} // namespace dtlab
