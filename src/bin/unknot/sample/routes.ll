; ModuleID = 'routes.c'
source_filename = "routes.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Town = type { ptr, ptr, ptr, ptr, %struct.anon, i64, i32, [12 x i8] }
%struct.anon = type { i16, i16 }
%struct.Road = type { ptr, ptr, ptr, i32, i32 }

; Function Attrs: nounwind uwtable
define dso_local void @find_routes(ptr noundef %0) local_unnamed_addr #0 !dbg !70 {
    #dbg_value(ptr poison, !94, !DIExpression(), !102)
    #dbg_value(ptr poison, !94, !DIExpression(), !112)
    #dbg_value(ptr poison, !108, !DIExpression(), !116)
    #dbg_value(ptr poison, !94, !DIExpression(), !117)
    #dbg_value(ptr poison, !94, !DIExpression(), !130)
    #dbg_value(ptr poison, !123, !DIExpression(), !134)
    #dbg_value(ptr poison, !94, !DIExpression(), !135)
    #dbg_value(ptr poison, !94, !DIExpression(), !138)
    #dbg_value(ptr poison, !108, !DIExpression(), !140)
    #dbg_value(ptr %0, !74, !DIExpression(), !141)
  %2 = load ptr, ptr %0, align 8, !dbg !142, !tbaa !143
    #dbg_value(ptr %2, !75, !DIExpression(), !141)
  %3 = getelementptr inbounds nuw i8, ptr %2, i64 16, !dbg !152
  %4 = load i32, ptr %3, align 8, !dbg !152, !tbaa !153
  %5 = add i32 %4, 1, !dbg !155
  %6 = zext i32 %5 to i64, !dbg !156
  %7 = tail call ptr @calloc(i64 noundef %6, i64 noundef 8) #8, !dbg !157
    #dbg_value(ptr %7, !78, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !141)
    #dbg_value(i32 0, !78, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !141)
    #dbg_value(i32 0, !78, !DIExpression(DW_OP_LLVM_fragment, 96, 32), !141)
    #dbg_value(i32 0, !85, !DIExpression(), !158)
  %8 = icmp eq i32 %4, 0, !dbg !159
  br i1 %8, label %29, label %9, !dbg !161

9:                                                ; preds = %1
  %10 = load ptr, ptr %2, align 8, !tbaa !162
  %11 = zext i32 %4 to i64, !dbg !163
  %12 = and i64 %11, 7, !dbg !164
  %13 = icmp ult i32 %4, 8, !dbg !164
  br i1 %13, label %18, label %14, !dbg !164

14:                                               ; preds = %9
  %15 = and i64 %11, 4294967288, !dbg !161
  br label %54, !dbg !161

16:                                               ; preds = %54
  %17 = icmp eq i64 %12, 0, !dbg !164
  br i1 %17, label %29, label %18, !dbg !164

18:                                               ; preds = %16, %9
  %19 = phi i64 [ 0, %9 ], [ %73, %16 ]
  %20 = icmp ne i64 %12, 0, !dbg !165
  tail call void @llvm.assume(i1 %20), !dbg !165
  br label %21, !dbg !165

21:                                               ; preds = %21, %18
  %22 = phi i64 [ %19, %18 ], [ %26, %21 ]
  %23 = phi i64 [ 0, %18 ], [ %27, %21 ]
    #dbg_value(i64 %22, !85, !DIExpression(), !158)
  %24 = getelementptr inbounds nuw %struct.Town, ptr %10, i64 %22, !dbg !166
  %25 = getelementptr inbounds nuw i8, ptr %24, i64 40, !dbg !167
  store i64 1099511627776, ptr %25, align 8, !dbg !168, !tbaa !169
  %26 = add nuw nsw i64 %22, 1, !dbg !170
    #dbg_value(i64 %26, !85, !DIExpression(), !158)
  %27 = add i64 %23, 1, !dbg !171
  %28 = icmp eq i64 %27, %12, !dbg !171
  br i1 %28, label %29, label %21, !dbg !171, !llvm.loop !172

29:                                               ; preds = %16, %21, %1
  %30 = getelementptr inbounds nuw i8, ptr %0, i64 40, !dbg !174
  store i64 0, ptr %30, align 8, !dbg !175, !tbaa !169
  %31 = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !176
  store ptr null, ptr %31, align 8, !dbg !177, !tbaa !178
    #dbg_value(ptr undef, !108, !DIExpression(), !140)
    #dbg_value(ptr %0, !109, !DIExpression(), !140)
  %32 = getelementptr inbounds nuw i8, ptr %0, i64 48, !dbg !179
  %33 = load i32, ptr %32, align 8, !dbg !179, !tbaa !180
  switch i32 %33, label %34 [
    i32 0, label %50
    i32 1, label %48
  ], !dbg !181

34:                                               ; preds = %29, %43
  %35 = phi i32 [ %36, %43 ], [ %33, %29 ]
    #dbg_value(i32 %35, !110, !DIExpression(), !140)
  %36 = lshr i32 %35, 1, !dbg !182
  %37 = zext nneg i32 %36 to i64, !dbg !183
  %38 = getelementptr inbounds nuw ptr, ptr %7, i64 %37, !dbg !183
  %39 = load ptr, ptr %38, align 8, !dbg !183, !tbaa !184
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 40, !dbg !185
  %41 = load i64, ptr %40, align 8, !dbg !185, !tbaa !169
  %42 = icmp sgt i64 %41, 0, !dbg !186
  br i1 %42, label %43, label %48, !dbg !187

43:                                               ; preds = %34
    #dbg_value(ptr undef, !94, !DIExpression(), !138)
    #dbg_value(i32 %35, !100, !DIExpression(), !138)
    #dbg_value(ptr %39, !101, !DIExpression(), !138)
  %44 = zext i32 %35 to i64, !dbg !188
  %45 = getelementptr inbounds nuw ptr, ptr %7, i64 %44, !dbg !188
  store ptr %39, ptr %45, align 8, !dbg !189, !tbaa !184
  %46 = getelementptr inbounds nuw i8, ptr %39, i64 48, !dbg !190
  store i32 %35, ptr %46, align 8, !dbg !191, !tbaa !180
    #dbg_value(i32 %36, !110, !DIExpression(), !140)
  %47 = icmp ugt i32 %35, 3, !dbg !192
  br i1 %47, label %34, label %48, !dbg !193, !llvm.loop !194

48:                                               ; preds = %43, %34, %29
  %49 = phi i32 [ %33, %29 ], [ %35, %34 ], [ %36, %43 ]
    #dbg_value(ptr undef, !94, !DIExpression(), !135)
    #dbg_value(i32 %49, !100, !DIExpression(), !135)
    #dbg_value(ptr %0, !101, !DIExpression(), !135)
  store i32 %49, ptr %32, align 8, !dbg !198, !tbaa !180
    #dbg_value(i32 poison, !78, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !141)
  br label %178, !dbg !199

50:                                               ; preds = %29
    #dbg_value(ptr undef, !94, !DIExpression(), !135)
    #dbg_value(i32 1, !100, !DIExpression(), !135)
    #dbg_value(ptr %0, !101, !DIExpression(), !135)
  %51 = getelementptr inbounds nuw i8, ptr %7, i64 8, !dbg !200
  store ptr %0, ptr %51, align 8, !dbg !201, !tbaa !184
  store i32 1, ptr %32, align 8, !dbg !202, !tbaa !180
    #dbg_value(i32 1, !78, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !141)
  %52 = getelementptr inbounds nuw i8, ptr %7, i64 8
  %53 = getelementptr inbounds nuw i8, ptr %2, i64 24
  br label %79, !dbg !199

54:                                               ; preds = %54, %14
  %55 = phi i64 [ 0, %14 ], [ %73, %54 ]
  %56 = phi i64 [ 0, %14 ], [ %74, %54 ]
    #dbg_value(i64 %55, !85, !DIExpression(), !158)
  %57 = getelementptr inbounds nuw %struct.Town, ptr %10, i64 %55, !dbg !166
  %58 = getelementptr inbounds nuw i8, ptr %57, i64 40, !dbg !167
  store i64 1099511627776, ptr %58, align 8, !dbg !203, !tbaa !169
    #dbg_value(i64 %55, !85, !DIExpression(DW_OP_constu, 1, DW_OP_or, DW_OP_stack_value), !158)
  %59 = getelementptr inbounds nuw %struct.Town, ptr %10, i64 %55, !dbg !166
  %60 = getelementptr inbounds nuw i8, ptr %59, i64 104, !dbg !167
  store i64 1099511627776, ptr %60, align 8, !dbg !204, !tbaa !169
    #dbg_value(i64 %55, !85, !DIExpression(DW_OP_constu, 2, DW_OP_or, DW_OP_stack_value), !158)
  %61 = getelementptr inbounds nuw %struct.Town, ptr %10, i64 %55, !dbg !166
  %62 = getelementptr inbounds nuw i8, ptr %61, i64 168, !dbg !167
  store i64 1099511627776, ptr %62, align 8, !dbg !205, !tbaa !169
    #dbg_value(i64 %55, !85, !DIExpression(DW_OP_constu, 3, DW_OP_or, DW_OP_stack_value), !158)
  %63 = getelementptr inbounds nuw %struct.Town, ptr %10, i64 %55, !dbg !166
  %64 = getelementptr inbounds nuw i8, ptr %63, i64 232, !dbg !167
  store i64 1099511627776, ptr %64, align 8, !dbg !206, !tbaa !169
    #dbg_value(i64 %55, !85, !DIExpression(DW_OP_constu, 4, DW_OP_or, DW_OP_stack_value), !158)
  %65 = getelementptr inbounds nuw %struct.Town, ptr %10, i64 %55, !dbg !166
  %66 = getelementptr inbounds nuw i8, ptr %65, i64 296, !dbg !167
  store i64 1099511627776, ptr %66, align 8, !dbg !207, !tbaa !169
    #dbg_value(i64 %55, !85, !DIExpression(DW_OP_constu, 5, DW_OP_or, DW_OP_stack_value), !158)
  %67 = getelementptr inbounds nuw %struct.Town, ptr %10, i64 %55, !dbg !166
  %68 = getelementptr inbounds nuw i8, ptr %67, i64 360, !dbg !167
  store i64 1099511627776, ptr %68, align 8, !dbg !208, !tbaa !169
    #dbg_value(i64 %55, !85, !DIExpression(DW_OP_constu, 6, DW_OP_or, DW_OP_stack_value), !158)
  %69 = getelementptr inbounds nuw %struct.Town, ptr %10, i64 %55, !dbg !166
  %70 = getelementptr inbounds nuw i8, ptr %69, i64 424, !dbg !167
  store i64 1099511627776, ptr %70, align 8, !dbg !209, !tbaa !169
    #dbg_value(i64 %55, !85, !DIExpression(DW_OP_constu, 7, DW_OP_or, DW_OP_stack_value), !158)
  %71 = getelementptr inbounds nuw %struct.Town, ptr %10, i64 %55, !dbg !166
  %72 = getelementptr inbounds nuw i8, ptr %71, i64 488, !dbg !167
  store i64 1099511627776, ptr %72, align 8, !dbg !210, !tbaa !169
  %73 = add nuw nsw i64 %55, 8, !dbg !211
    #dbg_value(i64 %73, !85, !DIExpression(), !158)
  %74 = add i64 %56, 8, !dbg !212
  %75 = icmp eq i64 %74, %15, !dbg !212
  br i1 %75, label %16, label %54, !dbg !212, !llvm.loop !213

76:                                               ; preds = %173, %123
  %77 = phi i32 [ %82, %123 ], [ %174, %173 ], !dbg !215
    #dbg_value(i32 %77, !78, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !141)
  %78 = icmp eq i32 %77, 0, !dbg !216
  br i1 %78, label %178, label %79, !dbg !217, !llvm.loop !218

79:                                               ; preds = %50, %76
  %80 = phi i32 [ 1, %50 ], [ %77, %76 ]
    #dbg_value(i32 %80, !78, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !141)
    #dbg_value(ptr undef, !123, !DIExpression(), !134)
  %81 = load ptr, ptr %52, align 8, !dbg !221, !tbaa !184
    #dbg_value(ptr %81, !124, !DIExpression(), !134)
  %82 = add i32 %80, -1, !dbg !222
    #dbg_value(i32 %82, !78, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !141)
  %83 = zext i32 %80 to i64, !dbg !223
  %84 = getelementptr inbounds nuw ptr, ptr %7, i64 %83, !dbg !223
  %85 = load ptr, ptr %84, align 8, !dbg !224, !tbaa !184
    #dbg_value(ptr %85, !125, !DIExpression(), !134)
    #dbg_value(i32 1, !126, !DIExpression(), !134)
  %86 = icmp ult i32 %80, 3, !dbg !225
  br i1 %86, label %123, label %87, !dbg !226

87:                                               ; preds = %79
  %88 = getelementptr inbounds nuw i8, ptr %85, i64 40
  %89 = load i64, ptr %88, align 8, !tbaa !169
  br label %90, !dbg !226

90:                                               ; preds = %117, %87
  %91 = phi i32 [ 2, %87 ], [ %121, %117 ]
  %92 = phi i32 [ 1, %87 ], [ %110, %117 ]
    #dbg_value(i32 %92, !126, !DIExpression(), !134)
  %93 = icmp ult i32 %91, %82, !dbg !227
  br i1 %93, label %94, label %109, !dbg !228

94:                                               ; preds = %90
  %95 = or disjoint i32 %91, 1, !dbg !229
  %96 = zext i32 %95 to i64, !dbg !230
  %97 = getelementptr inbounds nuw ptr, ptr %7, i64 %96, !dbg !230
  %98 = load ptr, ptr %97, align 8, !dbg !230, !tbaa !184
  %99 = getelementptr inbounds nuw i8, ptr %98, i64 40, !dbg !231
  %100 = load i64, ptr %99, align 8, !dbg !231, !tbaa !169
  %101 = zext i32 %91 to i64, !dbg !232
  %102 = getelementptr inbounds nuw ptr, ptr %7, i64 %101, !dbg !232
  %103 = load ptr, ptr %102, align 8, !dbg !232, !tbaa !184
  %104 = getelementptr inbounds nuw i8, ptr %103, i64 40, !dbg !233
  %105 = load i64, ptr %104, align 8, !dbg !233, !tbaa !169
  %106 = icmp slt i64 %100, %105, !dbg !234
  %107 = zext i1 %106 to i32, !dbg !235
  %108 = or disjoint i32 %91, %107, !dbg !236
  br label %109

109:                                              ; preds = %94, %90
  %110 = phi i32 [ %91, %90 ], [ %108, %94 ], !dbg !237
    #dbg_value(i32 %110, !127, !DIExpression(), !238)
  %111 = zext i32 %110 to i64, !dbg !239
  %112 = getelementptr inbounds nuw ptr, ptr %7, i64 %111, !dbg !239
  %113 = load ptr, ptr %112, align 8, !dbg !239, !tbaa !184
  %114 = getelementptr inbounds nuw i8, ptr %113, i64 40, !dbg !241
  %115 = load i64, ptr %114, align 8, !dbg !241, !tbaa !169
  %116 = icmp slt i64 %115, %89, !dbg !242
  br i1 %116, label %117, label %123, !dbg !243

117:                                              ; preds = %109
    #dbg_value(ptr undef, !94, !DIExpression(), !130)
    #dbg_value(i32 %92, !100, !DIExpression(), !130)
    #dbg_value(ptr %113, !101, !DIExpression(), !130)
  %118 = zext i32 %92 to i64, !dbg !244
  %119 = getelementptr inbounds nuw ptr, ptr %7, i64 %118, !dbg !244
  store ptr %113, ptr %119, align 8, !dbg !245, !tbaa !184
  %120 = getelementptr inbounds nuw i8, ptr %113, i64 48, !dbg !246
  store i32 %92, ptr %120, align 8, !dbg !247, !tbaa !180
    #dbg_value(i32 %110, !126, !DIExpression(), !134)
  %121 = shl i32 %110, 1, !dbg !248
    #dbg_value(i32 %121, !127, !DIExpression(), !238)
  %122 = icmp ugt i32 %121, %82, !dbg !249
  br i1 %122, label %123, label %90, !dbg !250, !llvm.loop !251

123:                                              ; preds = %109, %117, %79
  %124 = phi i32 [ 1, %79 ], [ %110, %117 ], [ %92, %109 ], !dbg !134
    #dbg_value(ptr undef, !94, !DIExpression(), !117)
    #dbg_value(i32 %124, !100, !DIExpression(), !117)
    #dbg_value(ptr %85, !101, !DIExpression(), !117)
  %125 = zext i32 %124 to i64, !dbg !254
  %126 = getelementptr inbounds nuw ptr, ptr %7, i64 %125, !dbg !254
  store ptr %85, ptr %126, align 8, !dbg !255, !tbaa !184
  %127 = getelementptr inbounds nuw i8, ptr %85, i64 48, !dbg !256
  store i32 %124, ptr %127, align 8, !dbg !257, !tbaa !180
  %128 = getelementptr inbounds nuw i8, ptr %81, i64 48, !dbg !258
  store i32 0, ptr %128, align 8, !dbg !259, !tbaa !180
    #dbg_value(ptr %81, !87, !DIExpression(), !215)
  %129 = getelementptr inbounds nuw i8, ptr %81, i64 8, !dbg !260
    #dbg_value(ptr poison, !89, !DIExpression(), !261)
    #dbg_value(i32 %82, !78, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !141)
  %130 = load ptr, ptr %129, align 8, !dbg !262, !tbaa !263
  %131 = icmp eq ptr %130, null, !dbg !264
  br i1 %131, label %76, label %132, !dbg !265

132:                                              ; preds = %123
  %133 = getelementptr inbounds nuw i8, ptr %81, i64 40
  br label %134, !dbg !265

134:                                              ; preds = %132, %173
  %135 = phi ptr [ %130, %132 ], [ %176, %173 ]
  %136 = phi i32 [ %82, %132 ], [ %174, %173 ]
    #dbg_value(i32 %136, !78, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !141)
  %137 = load i64, ptr %133, align 8, !dbg !266, !tbaa !169
  %138 = load ptr, ptr %53, align 8, !dbg !267, !tbaa !268
  %139 = tail call i64 %138(ptr noundef nonnull %135) #9, !dbg !267
  %140 = add nsw i64 %139, %137, !dbg !269
    #dbg_value(i64 %140, !91, !DIExpression(), !270)
  %141 = getelementptr inbounds nuw i8, ptr %135, i64 8, !dbg !271
  %142 = load ptr, ptr %141, align 8, !dbg !271, !tbaa !273
  %143 = getelementptr inbounds nuw i8, ptr %142, i64 40, !dbg !275
  %144 = load i64, ptr %143, align 8, !dbg !275, !tbaa !169
  %145 = icmp slt i64 %140, %144, !dbg !276
  br i1 %145, label %146, label %173, !dbg !277

146:                                              ; preds = %134
  store i64 %140, ptr %143, align 8, !dbg !278, !tbaa !169
  %147 = getelementptr inbounds nuw i8, ptr %142, i64 16, !dbg !279
  store ptr %81, ptr %147, align 8, !dbg !280, !tbaa !178
    #dbg_value(ptr undef, !108, !DIExpression(), !116)
    #dbg_value(ptr %142, !109, !DIExpression(), !116)
  %148 = getelementptr inbounds nuw i8, ptr %142, i64 48, !dbg !281
  %149 = load i32, ptr %148, align 8, !dbg !281, !tbaa !180
  %150 = icmp eq i32 %149, 0, !dbg !282
  %151 = add i32 %136, 1
  %152 = select i1 %150, i32 %151, i32 %136, !dbg !283
  %153 = select i1 %150, i32 %151, i32 %149, !dbg !283
    #dbg_value(i32 %152, !78, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !141)
    #dbg_value(i32 %153, !110, !DIExpression(), !116)
  %154 = icmp ugt i32 %153, 1, !dbg !284
  br i1 %154, label %155, label %169, !dbg !285

155:                                              ; preds = %146, %164
  %156 = phi i32 [ %157, %164 ], [ %153, %146 ]
    #dbg_value(i32 %156, !110, !DIExpression(), !116)
  %157 = lshr i32 %156, 1, !dbg !286
  %158 = zext nneg i32 %157 to i64, !dbg !287
  %159 = getelementptr inbounds nuw ptr, ptr %7, i64 %158, !dbg !287
  %160 = load ptr, ptr %159, align 8, !dbg !287, !tbaa !184
  %161 = getelementptr inbounds nuw i8, ptr %160, i64 40, !dbg !288
  %162 = load i64, ptr %161, align 8, !dbg !288, !tbaa !169
  %163 = icmp sgt i64 %162, %140, !dbg !289
  br i1 %163, label %164, label %169, !dbg !290

164:                                              ; preds = %155
    #dbg_value(ptr undef, !94, !DIExpression(), !112)
    #dbg_value(i32 %156, !100, !DIExpression(), !112)
    #dbg_value(ptr %160, !101, !DIExpression(), !112)
  %165 = zext i32 %156 to i64, !dbg !291
  %166 = getelementptr inbounds nuw ptr, ptr %7, i64 %165, !dbg !291
  store ptr %160, ptr %166, align 8, !dbg !292, !tbaa !184
  %167 = getelementptr inbounds nuw i8, ptr %160, i64 48, !dbg !293
  store i32 %156, ptr %167, align 8, !dbg !294, !tbaa !180
    #dbg_value(i32 %157, !110, !DIExpression(), !116)
  %168 = icmp ugt i32 %156, 3, !dbg !295
  br i1 %168, label %155, label %169, !dbg !296, !llvm.loop !297

169:                                              ; preds = %155, %164, %146
  %170 = phi i32 [ %153, %146 ], [ %156, %155 ], [ %157, %164 ], !dbg !116
    #dbg_value(ptr undef, !94, !DIExpression(), !102)
    #dbg_value(i32 %170, !100, !DIExpression(), !102)
    #dbg_value(ptr %142, !101, !DIExpression(), !102)
  %171 = zext i32 %170 to i64, !dbg !300
  %172 = getelementptr inbounds nuw ptr, ptr %7, i64 %171, !dbg !300
  store ptr %142, ptr %172, align 8, !dbg !301, !tbaa !184
  store i32 %170, ptr %148, align 8, !dbg !302, !tbaa !180
  br label %173, !dbg !303

173:                                              ; preds = %134, %169
  %174 = phi i32 [ %152, %169 ], [ %136, %134 ], !dbg !215
    #dbg_value(i32 %174, !78, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !141)
  %175 = getelementptr inbounds nuw i8, ptr %135, i64 16, !dbg !304
    #dbg_value(ptr poison, !89, !DIExpression(), !261)
  %176 = load ptr, ptr %175, align 8, !dbg !305, !tbaa !263
    #dbg_value(ptr %176, !89, !DIExpression(), !261)
  %177 = icmp eq ptr %176, null, !dbg !306
  br i1 %177, label %76, label %134, !dbg !307, !llvm.loop !308

178:                                              ; preds = %76, %48
  tail call void @free(ptr noundef %7), !dbg !311
  ret void, !dbg !312
}

; Function Attrs: mustprogress nofree nounwind willreturn allockind("alloc,zeroed") allocsize(0,1) memory(inaccessiblemem: readwrite)
declare !dbg !313 noalias noundef ptr @calloc(i64 noundef, i64 noundef) local_unnamed_addr #1

; Function Attrs: mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite)
declare !dbg !318 void @free(ptr allocptr noundef captures(none)) local_unnamed_addr #2

; Function Attrs: nounwind memory(readwrite, target_mem0: none, target_mem1: none) uwtable
define dso_local i64 @shortest_network(ptr noundef readonly captures(none) %0) local_unnamed_addr #3 !dbg !321 {
    #dbg_value(ptr %0, !325, !DIExpression(), !337)
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 20, !dbg !338
  %3 = load i32, ptr %2, align 4, !dbg !338, !tbaa !339
  %4 = zext i32 %3 to i64, !dbg !340
  %5 = tail call ptr @calloc(i64 noundef %4, i64 noundef 8) #8, !dbg !341
    #dbg_value(ptr %5, !326, !DIExpression(), !337)
    #dbg_value(i32 0, !328, !DIExpression(), !342)
  %6 = icmp eq i32 %3, 0, !dbg !343
  br i1 %6, label %7, label %8, !dbg !345

7:                                                ; preds = %1
  tail call fastcc void @sort_roads(ptr noundef %5, i64 noundef %4), !dbg !346
    #dbg_value(i64 0, !330, !DIExpression(), !337)
    #dbg_value(i32 0, !331, !DIExpression(), !347)
  br label %46, !dbg !348

8:                                                ; preds = %1
  %9 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %10 = load ptr, ptr %9, align 8, !tbaa !349
  %11 = and i64 %4, 3, !dbg !350
  %12 = icmp ult i32 %3, 4, !dbg !350
  br i1 %12, label %17, label %13, !dbg !350

13:                                               ; preds = %8
  %14 = and i64 %4, 4294967292, !dbg !345
  br label %29, !dbg !345

15:                                               ; preds = %29
  %16 = icmp eq i64 %11, 0, !dbg !350
  br i1 %16, label %28, label %17, !dbg !350

17:                                               ; preds = %15, %8
  %18 = phi i64 [ 0, %8 ], [ %43, %15 ]
  %19 = icmp ne i64 %11, 0, !dbg !351
  tail call void @llvm.assume(i1 %19), !dbg !351
  br label %20, !dbg !351

20:                                               ; preds = %20, %17
  %21 = phi i64 [ %18, %17 ], [ %25, %20 ]
  %22 = phi i64 [ 0, %17 ], [ %26, %20 ]
    #dbg_value(i64 %21, !328, !DIExpression(), !342)
  %23 = getelementptr inbounds nuw %struct.Road, ptr %10, i64 %21, !dbg !352
  %24 = getelementptr inbounds nuw ptr, ptr %5, i64 %21, !dbg !353
  store ptr %23, ptr %24, align 8, !dbg !354, !tbaa !263
  %25 = add nuw nsw i64 %21, 1, !dbg !355
    #dbg_value(i64 %25, !328, !DIExpression(), !342)
  %26 = add i64 %22, 1, !dbg !356
  %27 = icmp eq i64 %26, %11, !dbg !356
  br i1 %27, label %28, label %20, !dbg !356, !llvm.loop !357

28:                                               ; preds = %20, %15
  tail call fastcc void @sort_roads(ptr noundef nonnull %5, i64 noundef %4), !dbg !346
    #dbg_value(i64 0, !330, !DIExpression(), !337)
    #dbg_value(i32 0, !331, !DIExpression(), !347)
  br label %48, !dbg !358

29:                                               ; preds = %29, %13
  %30 = phi i64 [ 0, %13 ], [ %43, %29 ]
  %31 = phi i64 [ 0, %13 ], [ %44, %29 ]
    #dbg_value(i64 %30, !328, !DIExpression(), !342)
  %32 = getelementptr inbounds nuw %struct.Road, ptr %10, i64 %30, !dbg !359
  %33 = getelementptr inbounds nuw ptr, ptr %5, i64 %30, !dbg !353
  store ptr %32, ptr %33, align 8, !dbg !360, !tbaa !263
  %34 = or disjoint i64 %30, 1, !dbg !361
    #dbg_value(i64 %34, !328, !DIExpression(), !342)
  %35 = getelementptr inbounds nuw %struct.Road, ptr %10, i64 %34, !dbg !362
  %36 = getelementptr inbounds nuw ptr, ptr %5, i64 %34, !dbg !353
  store ptr %35, ptr %36, align 8, !dbg !363, !tbaa !263
  %37 = or disjoint i64 %30, 2, !dbg !364
    #dbg_value(i64 %37, !328, !DIExpression(), !342)
  %38 = getelementptr inbounds nuw %struct.Road, ptr %10, i64 %37, !dbg !365
  %39 = getelementptr inbounds nuw ptr, ptr %5, i64 %37, !dbg !353
  store ptr %38, ptr %39, align 8, !dbg !366, !tbaa !263
  %40 = or disjoint i64 %30, 3, !dbg !367
    #dbg_value(i64 %40, !328, !DIExpression(), !342)
  %41 = getelementptr inbounds nuw %struct.Road, ptr %10, i64 %40, !dbg !368
  %42 = getelementptr inbounds nuw ptr, ptr %5, i64 %40, !dbg !353
  store ptr %41, ptr %42, align 8, !dbg !369, !tbaa !263
  %43 = add nuw nsw i64 %30, 4, !dbg !370
    #dbg_value(i64 %43, !328, !DIExpression(), !342)
  %44 = add i64 %31, 4, !dbg !371
  %45 = icmp eq i64 %44, %14, !dbg !371
  br i1 %45, label %15, label %29, !dbg !371, !llvm.loop !372

46:                                               ; preds = %65, %7
  %47 = phi i64 [ 0, %7 ], [ %66, %65 ], !dbg !374
  tail call void @free(ptr noundef %5), !dbg !375
  ret i64 %47, !dbg !376

48:                                               ; preds = %28, %65
  %49 = phi i64 [ 0, %28 ], [ %67, %65 ]
  %50 = phi i64 [ 0, %28 ], [ %66, %65 ]
    #dbg_value(i64 %50, !330, !DIExpression(), !337)
    #dbg_value(i64 %49, !331, !DIExpression(), !347)
  %51 = getelementptr inbounds nuw ptr, ptr %5, i64 %49, !dbg !377
  %52 = load ptr, ptr %51, align 8, !dbg !377, !tbaa !263
  %53 = load ptr, ptr %52, align 8, !dbg !378, !tbaa !379
  %54 = tail call fastcc ptr @leader_of(ptr noundef %53), !dbg !380
    #dbg_value(ptr %54, !333, !DIExpression(), !381)
  %55 = getelementptr inbounds nuw i8, ptr %52, i64 8, !dbg !382
  %56 = load ptr, ptr %55, align 8, !dbg !382, !tbaa !273
  %57 = tail call fastcc ptr @leader_of(ptr noundef %56), !dbg !383
    #dbg_value(ptr %57, !336, !DIExpression(), !381)
  %58 = icmp eq ptr %54, %57, !dbg !384
  br i1 %58, label %65, label %59, !dbg !386

59:                                               ; preds = %48
  %60 = getelementptr inbounds nuw i8, ptr %54, i64 24, !dbg !387
  store ptr %57, ptr %60, align 8, !dbg !388, !tbaa !389
  %61 = getelementptr inbounds nuw i8, ptr %52, i64 24, !dbg !390
  %62 = load i32, ptr %61, align 8, !dbg !390, !tbaa !391
  %63 = sext i32 %62 to i64, !dbg !392
  %64 = add nsw i64 %50, %63, !dbg !393
    #dbg_value(i64 %64, !330, !DIExpression(), !337)
  br label %65, !dbg !394

65:                                               ; preds = %48, %59
  %66 = phi i64 [ %64, %59 ], [ %50, %48 ], !dbg !337
    #dbg_value(i64 %66, !330, !DIExpression(), !337)
  %67 = add nuw nsw i64 %49, 1, !dbg !395
    #dbg_value(i64 %67, !331, !DIExpression(), !347)
  %68 = load i32, ptr %2, align 4, !dbg !396, !tbaa !339
  %69 = zext i32 %68 to i64, !dbg !397
  %70 = icmp samesign ult i64 %67, %69, !dbg !397
  br i1 %70, label %48, label %46, !dbg !398, !llvm.loop !399
}

; Function Attrs: nofree nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define internal fastcc void @sort_roads(ptr noundef captures(none) %0, i64 noundef range(i64 -9223372036854775807, -9223372036854775808) %1) unnamed_addr #4 !dbg !401 {
    #dbg_value(ptr %0, !405, !DIExpression(), !412)
    #dbg_value(i64 %1, !406, !DIExpression(), !412)
  %3 = icmp slt i64 %1, 2, !dbg !413
  br i1 %3, label %46, label %4, !dbg !415

4:                                                ; preds = %2, %39
  %5 = phi i64 [ %44, %39 ], [ %1, %2 ]
  %6 = phi ptr [ %43, %39 ], [ %0, %2 ]
    #dbg_value(i64 %5, !406, !DIExpression(), !412)
    #dbg_value(ptr %6, !405, !DIExpression(), !412)
  %7 = lshr i64 %5, 1, !dbg !416
  %8 = getelementptr inbounds nuw ptr, ptr %6, i64 %7, !dbg !417
  %9 = load ptr, ptr %8, align 8, !dbg !417, !tbaa !263
  %10 = getelementptr inbounds nuw i8, ptr %9, i64 24, !dbg !418
  %11 = load i32, ptr %10, align 8, !dbg !419, !tbaa !391
    #dbg_value(i32 %11, !407, !DIExpression(), !412)
    #dbg_value(i64 0, !408, !DIExpression(), !412)
    #dbg_value(i64 %5, !409, !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value), !412)
  %12 = add nsw i64 %5, -1, !dbg !412
  br label %13, !dbg !420

13:                                               ; preds = %4, %36
  %14 = phi i64 [ %12, %4 ], [ %33, %36 ]
  %15 = phi i64 [ 0, %4 ], [ %23, %36 ]
    #dbg_value(i64 %15, !408, !DIExpression(), !412)
  br label %16, !dbg !421

16:                                               ; preds = %16, %13
  %17 = phi i64 [ %23, %16 ], [ %15, %13 ], !dbg !412
    #dbg_value(i64 %17, !408, !DIExpression(), !412)
  %18 = getelementptr inbounds ptr, ptr %6, i64 %17, !dbg !422
  %19 = load ptr, ptr %18, align 8, !dbg !422, !tbaa !263
  %20 = getelementptr inbounds nuw i8, ptr %19, i64 24, !dbg !423
  %21 = load i32, ptr %20, align 8, !dbg !423, !tbaa !391
  %22 = icmp slt i32 %21, %11, !dbg !424
  %23 = add nsw i64 %17, 1, !dbg !425
    #dbg_value(i64 %23, !408, !DIExpression(), !412)
  br i1 %22, label %16, label %24, !dbg !426, !llvm.loop !427

24:                                               ; preds = %16
  %25 = getelementptr inbounds ptr, ptr %6, i64 %17
  br label %26, !dbg !429

26:                                               ; preds = %26, %24
  %27 = phi i64 [ %33, %26 ], [ %14, %24 ], !dbg !412
    #dbg_value(i64 %27, !409, !DIExpression(), !412)
  %28 = getelementptr inbounds ptr, ptr %6, i64 %27, !dbg !430
  %29 = load ptr, ptr %28, align 8, !dbg !430, !tbaa !263
  %30 = getelementptr inbounds nuw i8, ptr %29, i64 24, !dbg !431
  %31 = load i32, ptr %30, align 8, !dbg !431, !tbaa !391
  %32 = icmp sgt i32 %31, %11, !dbg !432
  %33 = add nsw i64 %27, -1, !dbg !433
    #dbg_value(i64 %33, !409, !DIExpression(), !412)
  br i1 %32, label %26, label %34, !dbg !434, !llvm.loop !435

34:                                               ; preds = %26
  %35 = icmp sgt i64 %17, %27, !dbg !437
  br i1 %35, label %39, label %36, !dbg !439

36:                                               ; preds = %34
  %37 = getelementptr inbounds ptr, ptr %6, i64 %27
    #dbg_value(ptr %19, !410, !DIExpression(), !440)
    #dbg_value(i64 %23, !408, !DIExpression(), !412)
  store ptr %29, ptr %25, align 8, !dbg !441, !tbaa !263
    #dbg_value(i64 %27, !409, !DIExpression(DW_OP_constu, 1, DW_OP_minus, DW_OP_stack_value), !412)
  store ptr %19, ptr %37, align 8, !dbg !442, !tbaa !263
    #dbg_value(i64 %33, !409, !DIExpression(), !412)
  %38 = icmp slt i64 %23, %27, !dbg !443
  br i1 %38, label %13, label %39, !dbg !444, !llvm.loop !445

39:                                               ; preds = %34, %36
  %40 = phi i64 [ %27, %34 ], [ %33, %36 ], !dbg !448
  %41 = phi i64 [ %17, %34 ], [ %23, %36 ], !dbg !449
    #dbg_value(i64 %41, !408, !DIExpression(), !412)
    #dbg_value(i64 %40, !409, !DIExpression(), !412)
  %42 = add nsw i64 %40, 1, !dbg !450
  tail call fastcc void @sort_roads(ptr noundef nonnull %6, i64 noundef %42), !dbg !451
  %43 = getelementptr inbounds ptr, ptr %6, i64 %41, !dbg !452
  %44 = sub nsw i64 %5, %41, !dbg !453
    #dbg_value(ptr %43, !405, !DIExpression(), !412)
    #dbg_value(i64 %44, !406, !DIExpression(), !412)
  %45 = icmp slt i64 %44, 2, !dbg !454
  br i1 %45, label %46, label %4, !dbg !455

46:                                               ; preds = %39, %2
  ret void, !dbg !456
}

; Function Attrs: nofree nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define internal fastcc ptr @leader_of(ptr noundef captures(ret: address, provenance) %0) unnamed_addr #5 !dbg !457 {
    #dbg_value(ptr %0, !461, !DIExpression(), !462)
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 24, !dbg !463
  %3 = load ptr, ptr %2, align 8, !dbg !463, !tbaa !389
  %4 = icmp eq ptr %3, null, !dbg !464
  br i1 %4, label %5, label %7, !dbg !465

5:                                                ; preds = %1, %7
  %6 = phi ptr [ %8, %7 ], [ %0, %1 ]
  ret ptr %6, !dbg !466

7:                                                ; preds = %1
  %8 = tail call fastcc ptr @leader_of(ptr noundef nonnull %3), !dbg !467
  store ptr %8, ptr %2, align 8, !dbg !468, !tbaa !389
  br label %5, !dbg !466
}

; Function Attrs: nofree nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local i32 @count_within(ptr noundef readonly captures(none) %0, i32 noundef %1) local_unnamed_addr #6 !dbg !469 {
    #dbg_value(ptr %0, !475, !DIExpression(), !480)
    #dbg_value(i32 %1, !476, !DIExpression(), !480)
    #dbg_value(i32 1, !477, !DIExpression(), !480)
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 8, !dbg !481
    #dbg_value(ptr poison, !478, !DIExpression(), !482)
  %4 = icmp sgt i32 %1, 0
  %5 = load ptr, ptr %3, align 8, !dbg !483, !tbaa !263
  %6 = icmp ne ptr %5, null, !dbg !484
  %7 = and i1 %4, %6, !dbg !486
  br i1 %7, label %8, label %10, !dbg !487

8:                                                ; preds = %2
  %9 = add nsw i32 %1, -1
  br label %12, !dbg !487

10:                                               ; preds = %23, %2
  %11 = phi i32 [ 1, %2 ], [ %24, %23 ], !dbg !480
  ret i32 %11, !dbg !488

12:                                               ; preds = %8, %23
  %13 = phi ptr [ %5, %8 ], [ %26, %23 ]
  %14 = phi i32 [ 1, %8 ], [ %24, %23 ]
    #dbg_value(i32 %14, !477, !DIExpression(), !480)
  %15 = getelementptr inbounds nuw i8, ptr %13, i64 28, !dbg !489
  %16 = load i32, ptr %15, align 4, !dbg !489, !tbaa !491
  %17 = icmp eq i32 %16, 3, !dbg !492
  br i1 %17, label %23, label %18, !dbg !493

18:                                               ; preds = %12
  %19 = getelementptr inbounds nuw i8, ptr %13, i64 8, !dbg !494
  %20 = load ptr, ptr %19, align 8, !dbg !494, !tbaa !273
  %21 = tail call i32 @count_within(ptr noundef %20, i32 noundef %9), !dbg !495
  %22 = add i32 %21, %14, !dbg !496
    #dbg_value(i32 %22, !477, !DIExpression(), !480)
  br label %23, !dbg !497

23:                                               ; preds = %12, %18
  %24 = phi i32 [ %22, %18 ], [ %14, %12 ], !dbg !480
    #dbg_value(i32 %24, !477, !DIExpression(), !480)
  %25 = getelementptr inbounds nuw i8, ptr %13, i64 16, !dbg !498
    #dbg_value(ptr poison, !478, !DIExpression(), !482)
  %26 = load ptr, ptr %25, align 8, !dbg !499, !tbaa !263
    #dbg_value(ptr %26, !478, !DIExpression(), !482)
  %27 = icmp eq ptr %26, null, !dbg !500
  br i1 %27, label %10, label %12, !dbg !501, !llvm.loop !502
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #7

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nofree nounwind willreturn allockind("alloc,zeroed") allocsize(0,1) memory(inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind memory(readwrite, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nofree nosync nounwind memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nofree nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nofree nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #8 = { allocsize(0,1) }
attributes #9 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!58, !59, !60, !61, !62, !63, !64}
!llvm.ident = !{!65}
!llvm.errno.tbaa = !{!66}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "routes.c", directory: ".", checksumkind: CSK_MD5, checksum: "1a5cc0a02b108158e37b56c7ccc1822b")
!2 = !{!3}
!3 = !DICompositeType(tag: DW_TAG_enumeration_type, scope: !5, file: !4, line: 9, baseType: !21, size: 32, elements: !52)
!4 = !DIFile(filename: "./graph.h", directory: ".", checksumkind: CSK_MD5, checksum: "5fb685c860c492573e6f3903a18be274")
!5 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Road", file: !4, line: 5, size: 256, elements: !6)
!6 = !{!7, !46, !47, !49, !51}
!7 = !DIDerivedType(tag: DW_TAG_member, name: "from", scope: !5, file: !4, line: 6, baseType: !8, size: 64)
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64)
!9 = !DIDerivedType(tag: DW_TAG_typedef, name: "Town", file: !4, line: 3, baseType: !10)
!10 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Town", file: !4, line: 12, size: 512, elements: !11)
!11 = !{!12, !30, !31, !32, !33, !39, !40, !41}
!12 = !DIDerivedType(tag: DW_TAG_member, name: "map", scope: !10, file: !4, line: 13, baseType: !13, size: 64)
!13 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !14, size: 64)
!14 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Map", file: !4, line: 24, size: 256, elements: !15)
!15 = !{!16, !17, !20, !22, !23}
!16 = !DIDerivedType(tag: DW_TAG_member, name: "towns", scope: !14, file: !4, line: 25, baseType: !8, size: 64)
!17 = !DIDerivedType(tag: DW_TAG_member, name: "roads", scope: !14, file: !4, line: 26, baseType: !18, size: 64, offset: 64)
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64)
!19 = !DIDerivedType(tag: DW_TAG_typedef, name: "Road", file: !4, line: 10, baseType: !5)
!20 = !DIDerivedType(tag: DW_TAG_member, name: "town_count", scope: !14, file: !4, line: 27, baseType: !21, size: 32, offset: 128)
!21 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!22 = !DIDerivedType(tag: DW_TAG_member, name: "road_count", scope: !14, file: !4, line: 27, baseType: !21, size: 32, offset: 160)
!23 = !DIDerivedType(tag: DW_TAG_member, name: "cost", scope: !14, file: !4, line: 28, baseType: !24, size: 64, offset: 192)
!24 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !25, size: 64)
!25 = !DISubroutineType(types: !26)
!26 = !{!27, !28}
!27 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!28 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !29, size: 64)
!29 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !19)
!30 = !DIDerivedType(tag: DW_TAG_member, name: "roads", scope: !10, file: !4, line: 14, baseType: !18, size: 64, offset: 64)
!31 = !DIDerivedType(tag: DW_TAG_member, name: "previous", scope: !10, file: !4, line: 15, baseType: !8, size: 64, offset: 128)
!32 = !DIDerivedType(tag: DW_TAG_member, name: "leader", scope: !10, file: !4, line: 15, baseType: !8, size: 64, offset: 192)
!33 = !DIDerivedType(tag: DW_TAG_member, name: "place", scope: !10, file: !4, line: 18, baseType: !34, size: 32, offset: 256)
!34 = distinct !DICompositeType(tag: DW_TAG_structure_type, scope: !10, file: !4, line: 16, size: 32, elements: !35)
!35 = !{!36, !38}
!36 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !34, file: !4, line: 17, baseType: !37, size: 16)
!37 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!38 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !34, file: !4, line: 17, baseType: !37, size: 16, offset: 16)
!39 = !DIDerivedType(tag: DW_TAG_member, name: "distance", scope: !10, file: !4, line: 19, baseType: !27, size: 64, offset: 320)
!40 = !DIDerivedType(tag: DW_TAG_member, name: "slot", scope: !10, file: !4, line: 20, baseType: !21, size: 32, offset: 384)
!41 = !DIDerivedType(tag: DW_TAG_member, name: "name", scope: !10, file: !4, line: 21, baseType: !42, size: 96, offset: 416)
!42 = !DICompositeType(tag: DW_TAG_array_type, baseType: !43, size: 96, elements: !44)
!43 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!44 = !{!45}
!45 = !DISubrange(count: 12)
!46 = !DIDerivedType(tag: DW_TAG_member, name: "to", scope: !5, file: !4, line: 6, baseType: !8, size: 64, offset: 64)
!47 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !5, file: !4, line: 7, baseType: !48, size: 64, offset: 128)
!48 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
!49 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !5, file: !4, line: 8, baseType: !50, size: 32, offset: 192)
!50 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!51 = !DIDerivedType(tag: DW_TAG_member, name: "kind", scope: !5, file: !4, line: 9, baseType: !3, size: 32, offset: 224)
!52 = !{!53, !54, !55, !56, !57}
!53 = !DIEnumerator(name: "LANE", value: 0)
!54 = !DIEnumerator(name: "STREET", value: 1)
!55 = !DIEnumerator(name: "HIGHWAY", value: 2)
!56 = !DIEnumerator(name: "FERRY", value: 3)
!57 = !DIEnumerator(name: "TUNNEL", value: 4)
!58 = !{i32 7, !"Dwarf Version", i32 5}
!59 = !{i32 2, !"Debug Info Version", i32 3}
!60 = !{i32 1, !"wchar_size", i32 4}
!61 = !{i32 8, !"PIC Level", i32 2}
!62 = !{i32 7, !"PIE Level", i32 2}
!63 = !{i32 7, !"uwtable", i32 2}
!64 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!65 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!66 = !{!67, !67, i64 0}
!67 = !{!"int", !68, i64 0}
!68 = !{!"omnipotent char", !69, i64 0}
!69 = !{!"Simple C/C++ TBAA"}
!70 = distinct !DISubprogram(name: "find_routes", scope: !1, file: !1, line: 34, type: !71, scopeLine: 34, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !73, keyInstructions: true)
!71 = !DISubroutineType(types: !72)
!72 = !{null, !8}
!73 = !{!74, !75, !78, !85, !87, !89, !91}
!74 = !DILocalVariable(name: "start", arg: 1, scope: !70, file: !1, line: 34, type: !8)
!75 = !DILocalVariable(name: "map", scope: !70, file: !1, line: 35, type: !76)
!76 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !77, size: 64)
!77 = !DIDerivedType(tag: DW_TAG_typedef, name: "Map", file: !4, line: 29, baseType: !14)
!78 = !DILocalVariable(name: "queue", scope: !70, file: !1, line: 36, type: !79)
!79 = !DIDerivedType(tag: DW_TAG_typedef, name: "Queue", file: !1, line: 7, baseType: !80)
!80 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !1, line: 4, size: 128, elements: !81)
!81 = !{!82, !84}
!82 = !DIDerivedType(tag: DW_TAG_member, name: "items", scope: !80, file: !1, line: 5, baseType: !83, size: 64)
!83 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!84 = !DIDerivedType(tag: DW_TAG_member, name: "size", scope: !80, file: !1, line: 6, baseType: !21, size: 32, offset: 64)
!85 = !DILocalVariable(name: "i", scope: !86, file: !1, line: 37, type: !21)
!86 = distinct !DILexicalBlock(scope: !70, file: !1, line: 37, column: 3)
!87 = !DILocalVariable(name: "town", scope: !88, file: !1, line: 42, type: !8)
!88 = distinct !DILexicalBlock(scope: !70, file: !1, line: 41, column: 22)
!89 = !DILocalVariable(name: "road", scope: !90, file: !1, line: 43, type: !18)
!90 = distinct !DILexicalBlock(scope: !88, file: !1, line: 43, column: 5)
!91 = !DILocalVariable(name: "distance", scope: !92, file: !1, line: 44, type: !27)
!92 = distinct !DILexicalBlock(scope: !93, file: !1, line: 43, column: 61)
!93 = distinct !DILexicalBlock(scope: !90, file: !1, line: 43, column: 5)
!94 = !DILocalVariable(name: "queue", arg: 1, scope: !95, file: !1, line: 9, type: !98)
!95 = distinct !DISubprogram(name: "put", scope: !1, file: !1, line: 9, type: !96, scopeLine: 9, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !99, keyInstructions: true)
!96 = !DISubroutineType(types: !97)
!97 = !{null, !98, !21, !8}
!98 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !79, size: 64)
!99 = !{!94, !100, !101}
!100 = !DILocalVariable(name: "slot", arg: 2, scope: !95, file: !1, line: 9, type: !21)
!101 = !DILocalVariable(name: "town", arg: 3, scope: !95, file: !1, line: 9, type: !8)
!102 = !DILocation(line: 0, scope: !95, inlinedAt: !103)
!103 = distinct !DILocation(line: 18, column: 3, scope: !104, inlinedAt: !111)
!104 = distinct !DISubprogram(name: "raise_town", scope: !1, file: !1, line: 14, type: !105, scopeLine: 14, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !107, keyInstructions: true)
!105 = !DISubroutineType(types: !106)
!106 = !{null, !98, !8}
!107 = !{!108, !109, !110}
!108 = !DILocalVariable(name: "queue", arg: 1, scope: !104, file: !1, line: 14, type: !98)
!109 = !DILocalVariable(name: "town", arg: 2, scope: !104, file: !1, line: 14, type: !8)
!110 = !DILocalVariable(name: "slot", scope: !104, file: !1, line: 15, type: !21)
!111 = distinct !DILocation(line: 48, column: 7, scope: !92)
!112 = !DILocation(line: 0, scope: !95, inlinedAt: !113)
!113 = distinct !DILocation(line: 17, column: 5, scope: !114, inlinedAt: !111)
!114 = distinct !DILexicalBlock(scope: !115, file: !1, line: 16, column: 3)
!115 = distinct !DILexicalBlock(scope: !104, file: !1, line: 16, column: 3)
!116 = !DILocation(line: 0, scope: !104, inlinedAt: !111)
!117 = !DILocation(line: 0, scope: !95, inlinedAt: !118)
!118 = distinct !DILocation(line: 29, column: 3, scope: !119, inlinedAt: !129)
!119 = distinct !DISubprogram(name: "take_nearest", scope: !1, file: !1, line: 21, type: !120, scopeLine: 21, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !122, keyInstructions: true)
!120 = !DISubroutineType(types: !121)
!121 = !{!8, !98}
!122 = !{!123, !124, !125, !126, !127}
!123 = !DILocalVariable(name: "queue", arg: 1, scope: !119, file: !1, line: 21, type: !98)
!124 = !DILocalVariable(name: "nearest", scope: !119, file: !1, line: 22, type: !8)
!125 = !DILocalVariable(name: "last", scope: !119, file: !1, line: 22, type: !8)
!126 = !DILocalVariable(name: "slot", scope: !119, file: !1, line: 23, type: !21)
!127 = !DILocalVariable(name: "child", scope: !128, file: !1, line: 24, type: !21)
!128 = distinct !DILexicalBlock(scope: !119, file: !1, line: 24, column: 3)
!129 = distinct !DILocation(line: 42, column: 18, scope: !88)
!130 = !DILocation(line: 0, scope: !95, inlinedAt: !131)
!131 = distinct !DILocation(line: 27, column: 5, scope: !132, inlinedAt: !129)
!132 = distinct !DILexicalBlock(scope: !133, file: !1, line: 24, column: 73)
!133 = distinct !DILexicalBlock(scope: !128, file: !1, line: 24, column: 3)
!134 = !DILocation(line: 0, scope: !119, inlinedAt: !129)
!135 = !DILocation(line: 0, scope: !95, inlinedAt: !136)
!136 = distinct !DILocation(line: 18, column: 3, scope: !104, inlinedAt: !137)
!137 = distinct !DILocation(line: 40, column: 3, scope: !70)
!138 = !DILocation(line: 0, scope: !95, inlinedAt: !139)
!139 = distinct !DILocation(line: 17, column: 5, scope: !114, inlinedAt: !137)
!140 = !DILocation(line: 0, scope: !104, inlinedAt: !137)
!141 = !DILocation(line: 0, scope: !70)
!142 = !DILocation(line: 35, column: 21, scope: !70, atomGroup: 1, atomRank: 2)
!143 = !{!144, !145, i64 0}
!144 = !{!"Town", !145, i64 0, !147, i64 8, !148, i64 16, !148, i64 24, !149, i64 32, !151, i64 40, !67, i64 48, !68, i64 52}
!145 = !{!"p1 _ZTS3Map", !146, i64 0}
!146 = !{!"any pointer", !68, i64 0}
!147 = !{!"p1 _ZTS4Road", !146, i64 0}
!148 = !{!"p1 _ZTS4Town", !146, i64 0}
!149 = !{!"", !150, i64 0, !150, i64 2}
!150 = !{!"short", !68, i64 0}
!151 = !{!"long", !68, i64 0}
!152 = !DILocation(line: 36, column: 30, scope: !70)
!153 = !{!154, !67, i64 16}
!154 = !{!"Map", !148, i64 0, !147, i64 8, !67, i64 16, !67, i64 20, !146, i64 24}
!155 = !DILocation(line: 36, column: 41, scope: !70)
!156 = !DILocation(line: 36, column: 25, scope: !70)
!157 = !DILocation(line: 36, column: 18, scope: !70, atomGroup: 2, atomRank: 2)
!158 = !DILocation(line: 0, scope: !86)
!159 = !DILocation(line: 37, column: 26, scope: !160, atomGroup: 31, atomRank: 1)
!160 = distinct !DILexicalBlock(scope: !86, file: !1, line: 37, column: 3)
!161 = !DILocation(line: 37, column: 3, scope: !86, atomGroup: 32, atomRank: 1)
!162 = !{!154, !148, i64 0}
!163 = !DILocation(line: 37, column: 26, scope: !160, atomGroup: 4, atomRank: 1)
!164 = !DILocation(line: 37, column: 3, scope: !86)
!165 = !DILocation(line: 37, column: 3, scope: !86, atomGroup: 5, atomRank: 1)
!166 = !DILocation(line: 37, column: 50, scope: !160)
!167 = !DILocation(line: 37, column: 64, scope: !160)
!168 = !DILocation(line: 37, column: 73, scope: !160, atomGroup: 50, atomRank: 1)
!169 = !{!144, !151, i64 40}
!170 = !DILocation(line: 37, column: 46, scope: !160, atomGroup: 51, atomRank: 2)
!171 = !DILocation(line: 37, column: 3, scope: !86, atomGroup: 53, atomRank: 1)
!172 = distinct !{!172, !173}
!173 = !{!"llvm.loop.unroll.disable"}
!174 = !DILocation(line: 38, column: 10, scope: !70)
!175 = !DILocation(line: 38, column: 19, scope: !70, atomGroup: 9, atomRank: 1)
!176 = !DILocation(line: 39, column: 10, scope: !70)
!177 = !DILocation(line: 39, column: 19, scope: !70, atomGroup: 10, atomRank: 1)
!178 = !{!144, !148, i64 16}
!179 = !DILocation(line: 15, column: 25, scope: !104, inlinedAt: !137)
!180 = !{!144, !67, i64 48}
!181 = !DILocation(line: 15, column: 19, scope: !104, inlinedAt: !137, atomGroup: 2, atomRank: 1)
!182 = !DILocation(line: 16, column: 40, scope: !114, inlinedAt: !137)
!183 = !DILocation(line: 16, column: 22, scope: !114, inlinedAt: !137)
!184 = !{!148, !148, i64 0}
!185 = !DILocation(line: 16, column: 46, scope: !114, inlinedAt: !137)
!186 = !DILocation(line: 16, column: 55, scope: !114, inlinedAt: !137)
!187 = !DILocation(line: 16, column: 3, scope: !115, inlinedAt: !137, atomGroup: 5, atomRank: 1)
!188 = !DILocation(line: 10, column: 3, scope: !95, inlinedAt: !139)
!189 = !DILocation(line: 10, column: 22, scope: !95, inlinedAt: !139, atomGroup: 1, atomRank: 1)
!190 = !DILocation(line: 11, column: 9, scope: !95, inlinedAt: !139)
!191 = !DILocation(line: 11, column: 14, scope: !95, inlinedAt: !139, atomGroup: 2, atomRank: 1)
!192 = !DILocation(line: 16, column: 15, scope: !114, inlinedAt: !137, atomGroup: 4, atomRank: 2)
!193 = !DILocation(line: 16, column: 19, scope: !114, inlinedAt: !137, atomGroup: 4, atomRank: 1)
!194 = distinct !{!194, !195, !196, !197}
!195 = !DILocation(line: 16, column: 3, scope: !115, inlinedAt: !137)
!196 = !DILocation(line: 17, column: 44, scope: !115, inlinedAt: !137)
!197 = !{!"llvm.loop.mustprogress"}
!198 = !DILocation(line: 11, column: 14, scope: !95, inlinedAt: !136, atomGroup: 39, atomRank: 1)
!199 = !DILocation(line: 41, column: 3, scope: !70, atomGroup: 37, atomRank: 1)
!200 = !DILocation(line: 10, column: 3, scope: !95, inlinedAt: !136)
!201 = !DILocation(line: 10, column: 22, scope: !95, inlinedAt: !136, atomGroup: 1, atomRank: 1)
!202 = !DILocation(line: 11, column: 14, scope: !95, inlinedAt: !136, atomGroup: 2, atomRank: 1)
!203 = !DILocation(line: 37, column: 73, scope: !160, atomGroup: 6, atomRank: 1)
!204 = !DILocation(line: 37, column: 73, scope: !160, atomGroup: 54, atomRank: 1)
!205 = !DILocation(line: 37, column: 73, scope: !160, atomGroup: 58, atomRank: 1)
!206 = !DILocation(line: 37, column: 73, scope: !160, atomGroup: 62, atomRank: 1)
!207 = !DILocation(line: 37, column: 73, scope: !160, atomGroup: 66, atomRank: 1)
!208 = !DILocation(line: 37, column: 73, scope: !160, atomGroup: 70, atomRank: 1)
!209 = !DILocation(line: 37, column: 73, scope: !160, atomGroup: 74, atomRank: 1)
!210 = !DILocation(line: 37, column: 73, scope: !160, atomGroup: 78, atomRank: 1)
!211 = !DILocation(line: 37, column: 46, scope: !160, atomGroup: 79, atomRank: 2)
!212 = !DILocation(line: 37, column: 3, scope: !86, atomGroup: 81, atomRank: 1)
!213 = distinct !{!213, !164, !214, !197}
!214 = !DILocation(line: 37, column: 81, scope: !86)
!215 = !DILocation(line: 0, scope: !88)
!216 = !DILocation(line: 41, column: 3, scope: !70, atomGroup: 11, atomRank: 1)
!217 = !DILocation(line: 41, column: 3, scope: !70, atomGroup: 12, atomRank: 1)
!218 = distinct !{!218, !219, !220, !197}
!219 = !DILocation(line: 41, column: 3, scope: !70)
!220 = !DILocation(line: 50, column: 3, scope: !70)
!221 = !DILocation(line: 22, column: 19, scope: !119, inlinedAt: !129, atomGroup: 1, atomRank: 2)
!222 = !DILocation(line: 22, column: 68, scope: !119, inlinedAt: !129, atomGroup: 3, atomRank: 2)
!223 = !DILocation(line: 22, column: 44, scope: !119, inlinedAt: !129)
!224 = !DILocation(line: 22, column: 44, scope: !119, inlinedAt: !129, atomGroup: 2, atomRank: 2)
!225 = !DILocation(line: 24, column: 43, scope: !133, inlinedAt: !129, atomGroup: 27, atomRank: 1)
!226 = !DILocation(line: 24, column: 3, scope: !128, inlinedAt: !129, atomGroup: 28, atomRank: 1)
!227 = !DILocation(line: 25, column: 20, scope: !132, inlinedAt: !129, atomGroup: 9, atomRank: 2)
!228 = !DILocation(line: 25, column: 34, scope: !132, inlinedAt: !129, atomGroup: 9, atomRank: 1)
!229 = !DILocation(line: 25, column: 56, scope: !132, inlinedAt: !129)
!230 = !DILocation(line: 25, column: 37, scope: !132, inlinedAt: !129)
!231 = !DILocation(line: 25, column: 62, scope: !132, inlinedAt: !129)
!232 = !DILocation(line: 25, column: 73, scope: !132, inlinedAt: !129)
!233 = !DILocation(line: 25, column: 94, scope: !132, inlinedAt: !129)
!234 = !DILocation(line: 25, column: 71, scope: !132, inlinedAt: !129)
!235 = !DILocation(line: 25, column: 34, scope: !132, inlinedAt: !129)
!236 = !DILocation(line: 25, column: 11, scope: !132, inlinedAt: !129, atomGroup: 8, atomRank: 2)
!237 = !DILocation(line: 0, scope: !132, inlinedAt: !129)
!238 = !DILocation(line: 0, scope: !128, inlinedAt: !129)
!239 = !DILocation(line: 26, column: 9, scope: !240, inlinedAt: !129)
!240 = distinct !DILexicalBlock(scope: !132, file: !1, line: 26, column: 9)
!241 = !DILocation(line: 26, column: 30, scope: !240, inlinedAt: !129)
!242 = !DILocation(line: 26, column: 39, scope: !240, inlinedAt: !129, atomGroup: 10, atomRank: 2)
!243 = !DILocation(line: 26, column: 39, scope: !240, inlinedAt: !129, atomGroup: 10, atomRank: 1)
!244 = !DILocation(line: 10, column: 3, scope: !95, inlinedAt: !131)
!245 = !DILocation(line: 10, column: 22, scope: !95, inlinedAt: !131, atomGroup: 1, atomRank: 1)
!246 = !DILocation(line: 11, column: 9, scope: !95, inlinedAt: !131)
!247 = !DILocation(line: 11, column: 14, scope: !95, inlinedAt: !131, atomGroup: 2, atomRank: 1)
!248 = !DILocation(line: 24, column: 35, scope: !133, inlinedAt: !129, atomGroup: 5, atomRank: 2)
!249 = !DILocation(line: 24, column: 43, scope: !133, inlinedAt: !129, atomGroup: 6, atomRank: 1)
!250 = !DILocation(line: 24, column: 3, scope: !128, inlinedAt: !129, atomGroup: 7, atomRank: 1)
!251 = distinct !{!251, !252, !253, !197}
!252 = !DILocation(line: 24, column: 3, scope: !128, inlinedAt: !129)
!253 = !DILocation(line: 28, column: 3, scope: !128, inlinedAt: !129)
!254 = !DILocation(line: 10, column: 3, scope: !95, inlinedAt: !118)
!255 = !DILocation(line: 10, column: 22, scope: !95, inlinedAt: !118, atomGroup: 1, atomRank: 1)
!256 = !DILocation(line: 11, column: 9, scope: !95, inlinedAt: !118)
!257 = !DILocation(line: 11, column: 14, scope: !95, inlinedAt: !118, atomGroup: 2, atomRank: 1)
!258 = !DILocation(line: 30, column: 12, scope: !119, inlinedAt: !129)
!259 = !DILocation(line: 30, column: 17, scope: !119, inlinedAt: !129, atomGroup: 14, atomRank: 1)
!260 = !DILocation(line: 43, column: 29, scope: !90)
!261 = !DILocation(line: 0, scope: !90)
!262 = !DILocation(line: 43, scope: !90, atomGroup: 33, atomRank: 2)
!263 = !{!147, !147, i64 0}
!264 = !DILocation(line: 43, column: 5, scope: !90, atomGroup: 34, atomRank: 1)
!265 = !DILocation(line: 43, column: 5, scope: !90, atomGroup: 35, atomRank: 1)
!266 = !DILocation(line: 44, column: 29, scope: !92)
!267 = !DILocation(line: 44, column: 40, scope: !92)
!268 = !{!154, !146, i64 24}
!269 = !DILocation(line: 44, column: 38, scope: !92, atomGroup: 17, atomRank: 2)
!270 = !DILocation(line: 0, scope: !92)
!271 = !DILocation(line: 45, column: 29, scope: !272)
!272 = distinct !DILexicalBlock(scope: !92, file: !1, line: 45, column: 11)
!273 = !{!274, !148, i64 8}
!274 = !{!"Road", !148, i64 0, !148, i64 8, !147, i64 16, !67, i64 24, !67, i64 28}
!275 = !DILocation(line: 45, column: 33, scope: !272)
!276 = !DILocation(line: 45, column: 20, scope: !272, atomGroup: 18, atomRank: 2)
!277 = !DILocation(line: 45, column: 20, scope: !272, atomGroup: 18, atomRank: 1)
!278 = !DILocation(line: 46, column: 26, scope: !92, atomGroup: 20, atomRank: 1)
!279 = !DILocation(line: 47, column: 17, scope: !92)
!280 = !DILocation(line: 47, column: 26, scope: !92, atomGroup: 21, atomRank: 1)
!281 = !DILocation(line: 15, column: 25, scope: !104, inlinedAt: !111)
!282 = !DILocation(line: 15, column: 19, scope: !104, inlinedAt: !111, atomGroup: 2, atomRank: 2)
!283 = !DILocation(line: 15, column: 19, scope: !104, inlinedAt: !111, atomGroup: 2, atomRank: 1)
!284 = !DILocation(line: 16, column: 15, scope: !114, inlinedAt: !111, atomGroup: 25, atomRank: 2)
!285 = !DILocation(line: 16, column: 19, scope: !114, inlinedAt: !111, atomGroup: 25, atomRank: 1)
!286 = !DILocation(line: 16, column: 40, scope: !114, inlinedAt: !111)
!287 = !DILocation(line: 16, column: 22, scope: !114, inlinedAt: !111)
!288 = !DILocation(line: 16, column: 46, scope: !114, inlinedAt: !111)
!289 = !DILocation(line: 16, column: 55, scope: !114, inlinedAt: !111)
!290 = !DILocation(line: 16, column: 3, scope: !115, inlinedAt: !111, atomGroup: 5, atomRank: 1)
!291 = !DILocation(line: 10, column: 3, scope: !95, inlinedAt: !113)
!292 = !DILocation(line: 10, column: 22, scope: !95, inlinedAt: !113, atomGroup: 1, atomRank: 1)
!293 = !DILocation(line: 11, column: 9, scope: !95, inlinedAt: !113)
!294 = !DILocation(line: 11, column: 14, scope: !95, inlinedAt: !113, atomGroup: 2, atomRank: 1)
!295 = !DILocation(line: 16, column: 15, scope: !114, inlinedAt: !111, atomGroup: 4, atomRank: 2)
!296 = !DILocation(line: 16, column: 19, scope: !114, inlinedAt: !111, atomGroup: 4, atomRank: 1)
!297 = distinct !{!297, !298, !299, !197}
!298 = !DILocation(line: 16, column: 3, scope: !115, inlinedAt: !111)
!299 = !DILocation(line: 17, column: 44, scope: !115, inlinedAt: !111)
!300 = !DILocation(line: 10, column: 3, scope: !95, inlinedAt: !103)
!301 = !DILocation(line: 10, column: 22, scope: !95, inlinedAt: !103, atomGroup: 1, atomRank: 1)
!302 = !DILocation(line: 11, column: 14, scope: !95, inlinedAt: !103, atomGroup: 2, atomRank: 1)
!303 = !DILocation(line: 49, column: 5, scope: !93)
!304 = !DILocation(line: 43, column: 55, scope: !93)
!305 = !DILocation(line: 43, scope: !90, atomGroup: 14, atomRank: 2)
!306 = !DILocation(line: 43, column: 5, scope: !90, atomGroup: 15, atomRank: 1)
!307 = !DILocation(line: 43, column: 5, scope: !90, atomGroup: 16, atomRank: 1)
!308 = distinct !{!308, !309, !310, !197}
!309 = !DILocation(line: 43, column: 5, scope: !90)
!310 = !DILocation(line: 49, column: 5, scope: !90)
!311 = !DILocation(line: 51, column: 3, scope: !70)
!312 = !DILocation(line: 52, column: 1, scope: !70, atomGroup: 24, atomRank: 1)
!313 = !DISubprogram(name: "calloc", scope: !4, file: !4, line: 31, type: !314, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!314 = !DISubroutineType(types: !315)
!315 = !{!316, !317, !317}
!316 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!317 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!318 = !DISubprogram(name: "free", scope: !4, file: !4, line: 32, type: !319, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!319 = !DISubroutineType(types: !320)
!320 = !{null, !316}
!321 = distinct !DISubprogram(name: "shortest_network", scope: !1, file: !1, line: 74, type: !322, scopeLine: 74, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !324, keyInstructions: true)
!322 = !DISubroutineType(types: !323)
!323 = !{!27, !76}
!324 = !{!325, !326, !328, !330, !331, !333, !336}
!325 = !DILocalVariable(name: "map", arg: 1, scope: !321, file: !1, line: 74, type: !76)
!326 = !DILocalVariable(name: "order", scope: !321, file: !1, line: 75, type: !327)
!327 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !18, size: 64)
!328 = !DILocalVariable(name: "i", scope: !329, file: !1, line: 76, type: !21)
!329 = distinct !DILexicalBlock(scope: !321, file: !1, line: 76, column: 3)
!330 = !DILocalVariable(name: "total", scope: !321, file: !1, line: 78, type: !27)
!331 = !DILocalVariable(name: "i", scope: !332, file: !1, line: 79, type: !21)
!332 = distinct !DILexicalBlock(scope: !321, file: !1, line: 79, column: 3)
!333 = !DILocalVariable(name: "from", scope: !334, file: !1, line: 80, type: !8)
!334 = distinct !DILexicalBlock(scope: !335, file: !1, line: 79, column: 50)
!335 = distinct !DILexicalBlock(scope: !332, file: !1, line: 79, column: 3)
!336 = !DILocalVariable(name: "to", scope: !334, file: !1, line: 80, type: !8)
!337 = !DILocation(line: 0, scope: !321)
!338 = !DILocation(line: 75, column: 30, scope: !321)
!339 = !{!154, !67, i64 20}
!340 = !DILocation(line: 75, column: 25, scope: !321)
!341 = !DILocation(line: 75, column: 18, scope: !321, atomGroup: 1, atomRank: 2)
!342 = !DILocation(line: 0, scope: !329)
!343 = !DILocation(line: 76, column: 26, scope: !344, atomGroup: 43, atomRank: 1)
!344 = distinct !DILexicalBlock(scope: !329, file: !1, line: 76, column: 3)
!345 = !DILocation(line: 76, column: 3, scope: !329, atomGroup: 44, atomRank: 1)
!346 = !DILocation(line: 77, column: 3, scope: !321)
!347 = !DILocation(line: 0, scope: !332)
!348 = !DILocation(line: 79, column: 3, scope: !332, atomGroup: 46, atomRank: 1)
!349 = !{!154, !147, i64 8}
!350 = !DILocation(line: 76, column: 3, scope: !329)
!351 = !DILocation(line: 76, column: 3, scope: !329, atomGroup: 4, atomRank: 1)
!352 = !DILocation(line: 76, column: 62, scope: !344, atomGroup: 82, atomRank: 2)
!353 = !DILocation(line: 76, column: 50, scope: !344)
!354 = !DILocation(line: 76, column: 59, scope: !344, atomGroup: 82, atomRank: 1)
!355 = !DILocation(line: 76, column: 46, scope: !344, atomGroup: 83, atomRank: 2)
!356 = !DILocation(line: 76, column: 3, scope: !329, atomGroup: 85, atomRank: 1)
!357 = distinct !{!357, !173}
!358 = !DILocation(line: 79, column: 3, scope: !332)
!359 = !DILocation(line: 76, column: 62, scope: !344, atomGroup: 5, atomRank: 2)
!360 = !DILocation(line: 76, column: 59, scope: !344, atomGroup: 5, atomRank: 1)
!361 = !DILocation(line: 76, column: 46, scope: !344, atomGroup: 6, atomRank: 2)
!362 = !DILocation(line: 76, column: 62, scope: !344, atomGroup: 86, atomRank: 2)
!363 = !DILocation(line: 76, column: 59, scope: !344, atomGroup: 86, atomRank: 1)
!364 = !DILocation(line: 76, column: 46, scope: !344, atomGroup: 87, atomRank: 2)
!365 = !DILocation(line: 76, column: 62, scope: !344, atomGroup: 90, atomRank: 2)
!366 = !DILocation(line: 76, column: 59, scope: !344, atomGroup: 90, atomRank: 1)
!367 = !DILocation(line: 76, column: 46, scope: !344, atomGroup: 91, atomRank: 2)
!368 = !DILocation(line: 76, column: 62, scope: !344, atomGroup: 94, atomRank: 2)
!369 = !DILocation(line: 76, column: 59, scope: !344, atomGroup: 94, atomRank: 1)
!370 = !DILocation(line: 76, column: 46, scope: !344, atomGroup: 95, atomRank: 2)
!371 = !DILocation(line: 76, column: 3, scope: !329, atomGroup: 97, atomRank: 1)
!372 = distinct !{!372, !350, !373, !197}
!373 = !DILocation(line: 76, column: 74, scope: !329)
!374 = !DILocation(line: 78, column: 8, scope: !321, atomGroup: 8, atomRank: 1)
!375 = !DILocation(line: 85, column: 3, scope: !321)
!376 = !DILocation(line: 86, column: 3, scope: !321, atomGroup: 21, atomRank: 1)
!377 = !DILocation(line: 80, column: 28, scope: !334)
!378 = !DILocation(line: 80, column: 38, scope: !334)
!379 = !{!274, !148, i64 0}
!380 = !DILocation(line: 80, column: 18, scope: !334, atomGroup: 12, atomRank: 2)
!381 = !DILocation(line: 0, scope: !334)
!382 = !DILocation(line: 80, column: 71, scope: !334)
!383 = !DILocation(line: 80, column: 51, scope: !334, atomGroup: 13, atomRank: 2)
!384 = !DILocation(line: 81, column: 14, scope: !385, atomGroup: 14, atomRank: 2)
!385 = distinct !DILexicalBlock(scope: !334, file: !1, line: 81, column: 9)
!386 = !DILocation(line: 81, column: 14, scope: !385, atomGroup: 14, atomRank: 1)
!387 = !DILocation(line: 82, column: 11, scope: !334)
!388 = !DILocation(line: 82, column: 18, scope: !334, atomGroup: 16, atomRank: 1)
!389 = !{!144, !148, i64 24}
!390 = !DILocation(line: 83, column: 24, scope: !334)
!391 = !{!274, !67, i64 24}
!392 = !DILocation(line: 83, column: 14, scope: !334)
!393 = !DILocation(line: 83, column: 11, scope: !334, atomGroup: 17, atomRank: 2)
!394 = !DILocation(line: 84, column: 3, scope: !335)
!395 = !DILocation(line: 79, column: 46, scope: !335, atomGroup: 18, atomRank: 2)
!396 = !DILocation(line: 79, column: 33, scope: !335)
!397 = !DILocation(line: 79, column: 26, scope: !335, atomGroup: 10, atomRank: 1)
!398 = !DILocation(line: 79, column: 3, scope: !332, atomGroup: 11, atomRank: 1)
!399 = distinct !{!399, !358, !400, !197}
!400 = !DILocation(line: 84, column: 3, scope: !332)
!401 = distinct !DISubprogram(name: "sort_roads", scope: !1, file: !1, line: 58, type: !402, scopeLine: 58, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !404, keyInstructions: true)
!402 = !DISubroutineType(types: !403)
!403 = !{null, !327, !27}
!404 = !{!405, !406, !407, !408, !409, !410}
!405 = !DILocalVariable(name: "roads", arg: 1, scope: !401, file: !1, line: 58, type: !327)
!406 = !DILocalVariable(name: "count", arg: 2, scope: !401, file: !1, line: 58, type: !27)
!407 = !DILocalVariable(name: "pivot", scope: !401, file: !1, line: 60, type: !50)
!408 = !DILocalVariable(name: "low", scope: !401, file: !1, line: 61, type: !27)
!409 = !DILocalVariable(name: "high", scope: !401, file: !1, line: 61, type: !27)
!410 = !DILocalVariable(name: "swapped", scope: !411, file: !1, line: 66, type: !18)
!411 = distinct !DILexicalBlock(scope: !401, file: !1, line: 62, column: 23)
!412 = !DILocation(line: 0, scope: !401)
!413 = !DILocation(line: 59, column: 13, scope: !414, atomGroup: 42, atomRank: 2)
!414 = distinct !DILexicalBlock(scope: !401, file: !1, line: 59, column: 7)
!415 = !DILocation(line: 59, column: 13, scope: !414, atomGroup: 42, atomRank: 1)
!416 = !DILocation(line: 60, column: 27, scope: !401)
!417 = !DILocation(line: 60, column: 15, scope: !401)
!418 = !DILocation(line: 60, column: 33, scope: !401)
!419 = !DILocation(line: 60, column: 33, scope: !401, atomGroup: 3, atomRank: 2)
!420 = !DILocation(line: 62, column: 3, scope: !401, atomGroup: 41, atomRank: 1)
!421 = !DILocation(line: 63, column: 5, scope: !411)
!422 = !DILocation(line: 63, column: 12, scope: !411)
!423 = !DILocation(line: 63, column: 24, scope: !411)
!424 = !DILocation(line: 63, column: 31, scope: !411, atomGroup: 8, atomRank: 1)
!425 = !DILocation(line: 63, column: 43, scope: !411, atomGroup: 10, atomRank: 2)
!426 = !DILocation(line: 63, column: 5, scope: !411, atomGroup: 9, atomRank: 1)
!427 = distinct !{!427, !421, !428, !197}
!428 = !DILocation(line: 63, column: 43, scope: !411)
!429 = !DILocation(line: 64, column: 5, scope: !411)
!430 = !DILocation(line: 64, column: 12, scope: !411)
!431 = !DILocation(line: 64, column: 25, scope: !411)
!432 = !DILocation(line: 64, column: 32, scope: !411, atomGroup: 11, atomRank: 1)
!433 = !DILocation(line: 64, column: 45, scope: !411, atomGroup: 13, atomRank: 2)
!434 = !DILocation(line: 64, column: 5, scope: !411, atomGroup: 12, atomRank: 1)
!435 = distinct !{!435, !429, !436, !197}
!436 = !DILocation(line: 64, column: 45, scope: !411)
!437 = !DILocation(line: 65, column: 13, scope: !438, atomGroup: 14, atomRank: 2)
!438 = distinct !DILexicalBlock(scope: !411, file: !1, line: 65, column: 9)
!439 = !DILocation(line: 65, column: 13, scope: !438, atomGroup: 14, atomRank: 1)
!440 = !DILocation(line: 0, scope: !411)
!441 = !DILocation(line: 67, column: 18, scope: !411, atomGroup: 17, atomRank: 1)
!442 = !DILocation(line: 68, column: 19, scope: !411, atomGroup: 19, atomRank: 1)
!443 = !DILocation(line: 62, column: 14, scope: !401, atomGroup: 6, atomRank: 1)
!444 = !DILocation(line: 62, column: 3, scope: !401, atomGroup: 7, atomRank: 1)
!445 = distinct !{!445, !446, !447, !197}
!446 = !DILocation(line: 62, column: 3, scope: !401)
!447 = !DILocation(line: 69, column: 3, scope: !401)
!448 = !DILocation(line: 61, column: 17, scope: !401, atomGroup: 5, atomRank: 1)
!449 = !DILocation(line: 61, column: 8, scope: !401, atomGroup: 4, atomRank: 1)
!450 = !DILocation(line: 70, column: 26, scope: !401)
!451 = !DILocation(line: 70, column: 3, scope: !401)
!452 = !DILocation(line: 71, column: 20, scope: !401)
!453 = !DILocation(line: 71, column: 33, scope: !401)
!454 = !DILocation(line: 59, column: 13, scope: !414, atomGroup: 1, atomRank: 2)
!455 = !DILocation(line: 59, column: 13, scope: !414, atomGroup: 1, atomRank: 1)
!456 = !DILocation(line: 72, column: 1, scope: !401, atomGroup: 21, atomRank: 1)
!457 = distinct !DISubprogram(name: "leader_of", scope: !1, file: !1, line: 54, type: !458, scopeLine: 54, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !460, keyInstructions: true)
!458 = !DISubroutineType(types: !459)
!459 = !{!8, !8}
!460 = !{!461}
!461 = !DILocalVariable(name: "town", arg: 1, scope: !457, file: !1, line: 54, type: !8)
!462 = !DILocation(line: 0, scope: !457)
!463 = !DILocation(line: 55, column: 16, scope: !457)
!464 = !DILocation(line: 55, column: 10, scope: !457, atomGroup: 2, atomRank: 2)
!465 = !DILocation(line: 55, column: 10, scope: !457, atomGroup: 2, atomRank: 1)
!466 = !DILocation(line: 55, column: 3, scope: !457, atomGroup: 1, atomRank: 1)
!467 = !DILocation(line: 55, column: 40, scope: !457, atomGroup: 3, atomRank: 2)
!468 = !DILocation(line: 55, column: 38, scope: !457, atomGroup: 3, atomRank: 1)
!469 = distinct !DISubprogram(name: "count_within", scope: !1, file: !1, line: 89, type: !470, scopeLine: 89, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !474, keyInstructions: true)
!470 = !DISubroutineType(types: !471)
!471 = !{!21, !472, !50}
!472 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !473, size: 64)
!473 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !9)
!474 = !{!475, !476, !477, !478}
!475 = !DILocalVariable(name: "town", arg: 1, scope: !469, file: !1, line: 89, type: !472)
!476 = !DILocalVariable(name: "hops", arg: 2, scope: !469, file: !1, line: 89, type: !50)
!477 = !DILocalVariable(name: "count", scope: !469, file: !1, line: 90, type: !21)
!478 = !DILocalVariable(name: "road", scope: !479, file: !1, line: 91, type: !28)
!479 = distinct !DILexicalBlock(scope: !469, file: !1, line: 91, column: 3)
!480 = !DILocation(line: 0, scope: !469)
!481 = !DILocation(line: 91, column: 33, scope: !479)
!482 = !DILocation(line: 0, scope: !479)
!483 = !DILocation(line: 91, scope: !479, atomGroup: 47, atomRank: 2)
!484 = !DILocation(line: 91, column: 40, scope: !485, atomGroup: 48, atomRank: 2)
!485 = distinct !DILexicalBlock(scope: !479, file: !1, line: 91, column: 3)
!486 = !DILocation(line: 91, column: 45, scope: !485, atomGroup: 48, atomRank: 1)
!487 = !DILocation(line: 91, column: 3, scope: !479, atomGroup: 49, atomRank: 1)
!488 = !DILocation(line: 93, column: 3, scope: !469, atomGroup: 10, atomRank: 1)
!489 = !DILocation(line: 92, column: 15, scope: !490)
!490 = distinct !DILexicalBlock(scope: !485, file: !1, line: 92, column: 9)
!491 = !{!274, !67, i64 28}
!492 = !DILocation(line: 92, column: 20, scope: !490, atomGroup: 5, atomRank: 2)
!493 = !DILocation(line: 92, column: 20, scope: !490, atomGroup: 5, atomRank: 1)
!494 = !DILocation(line: 92, column: 58, scope: !490)
!495 = !DILocation(line: 92, column: 39, scope: !490)
!496 = !DILocation(line: 92, column: 36, scope: !490, atomGroup: 6, atomRank: 2)
!497 = !DILocation(line: 92, column: 30, scope: !490)
!498 = !DILocation(line: 91, column: 71, scope: !485)
!499 = !DILocation(line: 91, scope: !479, atomGroup: 2, atomRank: 2)
!500 = !DILocation(line: 91, column: 40, scope: !485, atomGroup: 3, atomRank: 2)
!501 = !DILocation(line: 91, column: 3, scope: !479, atomGroup: 4, atomRank: 1)
!502 = distinct !{!502, !503, !504, !197}
!503 = !DILocation(line: 91, column: 3, scope: !479)
!504 = !DILocation(line: 92, column: 70, scope: !479)
