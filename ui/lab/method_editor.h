#pragma once

#include "lessons/progress/record_file.h"
#include "ui/equations/rule_editor.h"
#include "ui/lab/lab_session.h"

namespace dtlab {

/// The Lab's rule editor. What is typed runs with the Lab's other methods, and is there again at the next
/// start.
class MethodEditor : public QWidget {
public:
    MethodEditor(const Kit& kit, LabSession& session, RecordFile& record);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// The last of the experiment's methods that is not built in.
    std::optional<Method> ownMethod() const;
    void load();
    Result<void> use(Method method);

    LabSession& session_;
    RecordFile& record_;
    RuleEditor* editor_ = nullptr;
    std::string inUse_; ///< The method that the text stands for, as sourceTextOf() writes it.
};

} // namespace dtlab
