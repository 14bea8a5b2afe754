#pragma once

#include <QLayout>
#include <QWidget>

namespace dtlab {

/// Sets its items side by side like words, and starts a new line when one is full.
class FlowLayout : public QLayout {
public:
    explicit FlowLayout(int spacing) : gap_(spacing) { setContentsMargins({}); }
    ~FlowLayout() override { qDeleteAll(items_); }

    void addItem(QLayoutItem* item) override { items_.append(item); }
    int count() const override { return static_cast<int>(items_.size()); }
    QLayoutItem* itemAt(int index) const override { return items_.value(index); }
    QLayoutItem* takeAt(int index) override
    {
        return index >= 0 && index < items_.size() ? items_.takeAt(index) : nullptr;
    }
    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return flow({0, 0, width, 0}, false); }
    QSize sizeHint() const override { return {100, 0}; }

    void setGeometry(const QRect& area) override
    {
        QLayout::setGeometry(area);
        flow(area, true);
    }

private:
    int flow(const QRect& area, bool places) const
    {
        QPoint next = area.topLeft();
        int bottom = area.top();
        for (QLayoutItem* item : items_) {
            if (item->isEmpty())
                continue;
            const QSize size = item->sizeHint().boundedTo({area.width(), QWIDGETSIZE_MAX});
            if (next.x() + size.width() > area.left() + area.width())
                next = {area.left(), bottom + gap_};
            if (places)
                item->setGeometry({next, size});
            next.rx() += size.width() + gap_;
            bottom = std::max(bottom, next.y() + size.height());
        }
        return bottom - area.top();
    }

    int gap_;
    QList<QLayoutItem*> items_;
};

} // namespace dtlab
