#include "ui/widgets/notice.h"

#include "ui/widgets/parts.h"

#include <QAccessibleWidget>
#include <QApplication>
#include <QTimer>

#include <algorithm>

namespace dtlab {
namespace {

QAccessibleInterface* interfaceOfNotice(const QString& /*className*/, QObject* object)
{
    auto* notice = qobject_cast<Notice*>(object);
    return notice ? new QAccessibleWidget(notice, QAccessible::Notification) : nullptr;
}

} // namespace

QLabel* showNotice(QWidget* over, const QString& text)
{
    QAccessible::installFactory(interfaceOfNotice); // Qt keeps it only once.
    for (Notice* older : over->findChildren<Notice*>(Qt::FindDirectChildrenOnly))
        discard(older);
    auto* notice = new Notice;
    notice->setParent(over);
    notice->setTextFormat(Qt::PlainText);
    notice->setText(text);
    notice->setAccessibleName(text);
    notice->setFont(QApplication::font());
    notice->setProperty("role", "toast");
    notice->setAttribute(Qt::WA_TransparentForMouseEvents);
    const int width = std::min(notice->sizeHint().width() + 2, over->width() - 40);
    notice->setWordWrap(true);
    notice->resize(width, notice->heightForWidth(width));
    notice->move((over->width() - notice->width()) / 2, over->height() - notice->height() - 64);
    notice->show();

    // Linux goes by the role, and never hears of this. It is for other systems.
    QAccessibleEvent alert(notice, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
    constexpr int msPerByte = 70; // A Chinese character has three, and takes as much longer to read.
    QTimer::singleShot(std::clamp(msPerByte * static_cast<int>(text.toUtf8().size()), 4000, 12000), notice,
                       &QObject::deleteLater);
    return notice;
}

} // namespace dtlab
